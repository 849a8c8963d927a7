package com.example.shop.catalog;

import com.example.shop.NotFoundException;
import java.util.List;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Answers questions about what is for sale. */
@Service
@Transactional(readOnly = true)
public class Catalog {
  private final ProductRepository products;

  Catalog(ProductRepository products) {
    this.products = products;
  }

  @Cacheable("shelves")
  public List<Shelf> shelves() {
    return products.countByCategory();
  }

  public List<Listing> search(String text) {
    return products.findByNameContainingIgnoreCaseOrderByName(text).stream()
        .map(Listing::of)
        .toList();
  }

  public Product product(String sku) {
    return products.findBySku(sku).orElseThrow(() -> new NotFoundException("product", sku));
  }
}
