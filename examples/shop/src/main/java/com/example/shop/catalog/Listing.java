package com.example.shop.catalog;

import java.math.BigDecimal;

/** A product as visitors see it. */
public record Listing(String sku, String name, String category, BigDecimal price) {
  static Listing of(Product product) {
    return new Listing(
        product.getSku(), product.getName(), product.getCategory().getName(), product.getPrice());
  }
}
