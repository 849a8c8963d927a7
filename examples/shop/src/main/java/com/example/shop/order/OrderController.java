package com.example.shop.order;

import jakarta.validation.Valid;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Orders as JSON. */
@RestController
@RequestMapping("/api/orders")
class OrderController {
  private final Checkout checkout;

  OrderController(Checkout checkout) {
    this.checkout = checkout;
  }

  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  Receipt place(@Valid @RequestBody Basket basket) {
    return checkout.place(basket);
  }

  @GetMapping("/{id}")
  Receipt show(@PathVariable long id) {
    return checkout.receipt(id);
  }
}
