package dev.classvault.proto.wire;

import dev.classvault.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/** Checks of decoded values. Each returns the value, or throws {@link #malformed}. */
public final class Decoding {
  private static final long SECONDS_UNTIL_YEAR_10000 = 253_402_300_800L;

  private Decoding() {}

  public static Failure malformed(String what) {
    return Failure.altered("an object is malformed: " + what + ".");
  }

  /** A time or a duration in seconds, small enough that arithmetic on it cannot overflow. */
  public static long seconds(long value) {
    return atMost(SECONDS_UNTIL_YEAR_10000, value);
  }

  /** A nested message that must be present. */
  public static <M extends Message> M present(@Nullable M message) {
    if (message == null) {
      throw malformed("a part is missing");
    }
    return message;
  }

  static long atMost(long highest, long value) {
    if (value < 0 || value > highest) {
      throw malformed("a number is out of range");
    }
    return value;
  }
}
