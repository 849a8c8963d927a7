package dev.classvault.benchmarks.programs;

/** The smallest application. */
public final class Hello {
  public static final String GREETING = "Hello, world";

  private Hello() {}

  public static void main(String[] arguments) {
    System.out.println(GREETING);
  }
}
