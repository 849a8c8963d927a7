package com.example.shop.order;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import java.util.List;

/** What a customer asks to buy. */
record Basket(long customer, @NotEmpty List<@Valid Item> items) {
  record Item(@NotBlank String sku, @Positive int quantity) {}
}
