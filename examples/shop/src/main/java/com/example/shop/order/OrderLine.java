package com.example.shop.order;

import com.example.shop.catalog.Product;
import jakarta.persistence.Embeddable;
import java.math.BigDecimal;

/** A quantity of one product, at its price when the order was placed. */
@Embeddable
record OrderLine(String sku, BigDecimal price, int quantity) {
  static OrderLine of(Product product, int quantity) {
    return new OrderLine(product.getSku(), product.getPrice(), quantity);
  }
}
