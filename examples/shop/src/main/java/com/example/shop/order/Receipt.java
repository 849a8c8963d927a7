package com.example.shop.order;

import java.math.BigDecimal;

/** A placed order and its price. */
record Receipt(long id, String customer, int lines, BigDecimal total) {}
