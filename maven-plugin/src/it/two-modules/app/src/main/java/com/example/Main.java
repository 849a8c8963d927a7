package com.example;

import org.example.Rules;

public final class Main {
  public static void main(String[] args) {
    System.out.println(Rules.price(args[0]));
  }
}
