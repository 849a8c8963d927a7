package com.example.shop.customer;

import jakarta.validation.Valid;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;

/** Lists customers above a form that registers another. */
@Controller
@RequestMapping("/customers")
class CustomerController {
  private final CustomerRepository customers;

  CustomerController(CustomerRepository customers) {
    this.customers = customers;
  }

  @ModelAttribute("customers")
  List<Customer> customers() {
    return customers.findAllByOrderByName();
  }

  @GetMapping
  String page(Model model) {
    model.addAttribute(new Registration("", ""));
    return "customers";
  }

  @PostMapping
  String register(@Valid Registration registration, BindingResult result) {
    if (result.hasErrors()) {
      return "customers";
    }
    customers.save(new Customer(registration.name(), registration.email()));
    return "redirect:/customers";
  }
}
