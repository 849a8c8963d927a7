package com.example.shop.catalog;

import com.example.shop.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

/** Something for sale. Its category is lazy, so Hibernate generates a proxy for it. */
@Entity
public class Product extends Row {
  private String sku = "";
  private String name = "";
  private BigDecimal price = BigDecimal.ZERO;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Category category = new Category();

  protected Product() {}

  public String getSku() {
    return sku;
  }

  public String getName() {
    return name;
  }

  public BigDecimal getPrice() {
    return price;
  }

  public Category getCategory() {
    return category;
  }
}
