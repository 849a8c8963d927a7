package com.example.shop.catalog;

import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseBody;

/** The front page, and the product search as a page and as JSON. */
@Controller
class CatalogController {
  private final Catalog catalog;

  CatalogController(Catalog catalog) {
    this.catalog = catalog;
  }

  @GetMapping("/")
  String home(Model model) {
    model.addAttribute("shelves", catalog.shelves());
    return "home";
  }

  @GetMapping("/products")
  String page(@RequestParam(defaultValue = "") String q, Model model) {
    model.addAttribute("listings", catalog.search(q));
    return "products";
  }

  @GetMapping("/api/products")
  @ResponseBody
  List<Listing> json(@RequestParam(defaultValue = "") String q) {
    return catalog.search(q);
  }
}
