package dev.classvault.compatibility.sample;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Input for the JUnit console: one test that passes and one that fails. */
class Arithmetic {
  @Test
  void passes() {
    assertEquals(3, Math.floorMod(-1, 4));
  }

  @Test
  void fails() {
    assertEquals(-1, Math.floorMod(-1, 4));
  }
}
