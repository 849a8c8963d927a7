package com.example;

public record Note(String text) {}
