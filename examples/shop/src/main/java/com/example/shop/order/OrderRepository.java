package com.example.shop.order;

import org.springframework.data.repository.CrudRepository;

/** Stores orders. */
interface OrderRepository extends CrudRepository<PurchaseOrder, Long> {}
