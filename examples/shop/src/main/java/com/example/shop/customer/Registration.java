package com.example.shop.customer;

import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;

/** What a visitor types to become a customer. */
public record Registration(
    @NotBlank @Size(max = 80) String name, @NotBlank @Email @Size(max = 120) String email) {}
