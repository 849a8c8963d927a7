package com.example.shop.catalog;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

/** Finds products. */
interface ProductRepository extends Repository<Product, Long> {
  Optional<Product> findBySku(String sku);

  List<Product> findByNameContainingIgnoreCaseOrderByName(String text);

  @Query(
      """
      select new com.example.shop.catalog.Shelf(p.category.name, count(p))
      from Product p group by p.category.name order by p.category.name
      """)
  List<Shelf> countByCategory();
}
