package com.example.hello;

/** A service: greets someone in one language. */
public interface Greeter {
  String greet(String name);
}
