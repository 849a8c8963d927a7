package com.example.hello;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ServiceLoader;

/** Greets the name given as arguments through each service, then says where it came from. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) throws IOException {
    String name = args.length == 0 ? "world" : String.join(" ", args);
    for (Greeter greeter : ServiceLoader.load(Greeter.class)) {
      System.out.println(greeter.greet(name));
    }
    try (InputStream note = requireNonNull(Hello.class.getResourceAsStream("note.txt"))) {
      System.out.println(new String(note.readAllBytes(), UTF_8).strip());
    }
    System.out.println("Defined by: " + Hello.class.getClassLoader().getClass().getName());
    System.out.println(
        "Loaded from: " + Hello.class.getProtectionDomain().getCodeSource().getLocation());
  }
}
