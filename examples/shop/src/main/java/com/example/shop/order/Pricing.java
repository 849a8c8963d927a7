package com.example.shop.order;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The discount rule: the kind of code that a publisher wants to keep from being read. */
final class Pricing {
  private static final int BULK_QUANTITY = 10;
  private static final BigDecimal BULK_RATE = new BigDecimal("0.85");

  private Pricing() {}

  static BigDecimal quote(List<OrderLine> lines) {
    return lines.stream()
        .map(Pricing::quote)
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .setScale(2, RoundingMode.HALF_EVEN);
  }

  private static BigDecimal quote(OrderLine line) {
    BigDecimal full = line.price().multiply(BigDecimal.valueOf(line.quantity()));
    return line.quantity() >= BULK_QUANTITY ? full.multiply(BULK_RATE) : full;
  }
}
