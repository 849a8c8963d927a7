package com.example.hello;

/** Greets in English. */
public final class EnglishGreeter implements Greeter {
  @Override
  public String greet(String name) {
    return "Hello, " + name + "!";
  }
}
