package com.example.shop.order;

import com.example.shop.NotFoundException;
import com.example.shop.catalog.Catalog;
import com.example.shop.customer.Customer;
import com.example.shop.customer.CustomerRepository;
import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Turns baskets into orders. */
@Service
@Transactional
class Checkout {
  private final Catalog catalog;
  private final CustomerRepository customers;
  private final OrderRepository orders;

  Checkout(Catalog catalog, CustomerRepository customers, OrderRepository orders) {
    this.catalog = catalog;
    this.customers = customers;
    this.orders = orders;
  }

  Receipt place(Basket basket) {
    Customer customer =
        customers
            .findById(basket.customer())
            .orElseThrow(() -> new NotFoundException("customer", basket.customer()));
    List<OrderLine> lines =
        basket.items().stream()
            .map(item -> OrderLine.of(catalog.product(item.sku()), item.quantity()))
            .toList();
    return orders.save(new PurchaseOrder(customer, lines)).receipt();
  }

  Receipt receipt(long id) {
    return orders.findById(id).orElseThrow(() -> new NotFoundException("order", id)).receipt();
  }
}
