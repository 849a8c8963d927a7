package com.example.shop.catalog;

/** A category and the number of products in it. */
public record Shelf(String category, long products) {}
