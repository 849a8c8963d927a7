package com.example.shop.catalog;

import com.example.shop.Row;
import jakarta.persistence.Entity;

/** A shelf of related products. */
@Entity
public class Category extends Row {
  private String name = "";

  protected Category() {}

  public String getName() {
    return name;
  }
}
