package org.example;

import org.slf4j.helpers.MessageFormatter;

public final class Rules {
  public static String price(String item) {
    return MessageFormatter.format("{} costs {}", item, Integer.getInteger("price")).getMessage();
  }
}
