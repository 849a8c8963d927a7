package com.example.shop.customer;

import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

/** Stores customers. */
public interface CustomerRepository extends JpaRepository<Customer, Long> {
  List<Customer> findAllByOrderByName();
}
