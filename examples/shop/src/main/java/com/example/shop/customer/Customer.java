package com.example.shop.customer;

import com.example.shop.Row;
import jakarta.persistence.Entity;

/** Someone who can place orders. */
@Entity
public class Customer extends Row {
  private String name;
  private String email;

  protected Customer() {
    this("", "");
  }

  Customer(String name, String email) {
    this.name = name;
    this.email = email;
  }

  public String getName() {
    return name;
  }

  public String getEmail() {
    return email;
  }
}
