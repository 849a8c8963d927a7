package com.example.hello;

/** Greets in French. */
public final class FrenchGreeter implements Greeter {
  @Override
  public String greet(String name) {
    return "Bonjour, " + name + " !";
  }
}
