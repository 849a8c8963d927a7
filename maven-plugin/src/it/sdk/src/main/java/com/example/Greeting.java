package com.example;

import java.util.function.Supplier;

public final class Greeting implements Supplier<String> {
  @Override
  public String get() {
    return "hello";
  }
}
