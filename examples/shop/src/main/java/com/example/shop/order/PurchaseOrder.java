package com.example.shop.order;

import com.example.shop.Row;
import com.example.shop.customer.Customer;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderColumn;
import java.util.ArrayList;
import java.util.List;

/** What one customer bought at one time. */
@Entity
class PurchaseOrder extends Row {
  @ManyToOne(optional = false)
  private Customer customer;

  @ElementCollection @OrderColumn private List<OrderLine> lines;

  @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
  PurchaseOrder() {}

  PurchaseOrder(Customer customer, List<OrderLine> lines) {
    this.customer = customer;
    this.lines = new ArrayList<>(lines);
  }

  Receipt receipt() {
    return new Receipt(getId(), customer.getName(), lines.size(), Pricing.quote(lines));
  }
}
