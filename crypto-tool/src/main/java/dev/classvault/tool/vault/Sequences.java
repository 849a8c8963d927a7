package dev.classvault.tool.vault;

import dev.classvault.common.failure.Failure;
import java.time.Clock;
import java.time.Duration;

/**
 * The sequences of pointers, license records and key lists. They follow the clock, in milliseconds,
 * so that a publisher who restores keys and store still overtakes what clients have seen since.
 */
public final class Sequences {
  private static final Duration CLOCK_SKEW = Duration.ofDays(1);

  private Sequences() {}

  /** Higher than {@code previous}, unless that is the highest possible. */
  public static long after(long previous, Clock clock) {
    return previous == Long.MAX_VALUE ? previous : Math.max(previous + 1, clock.millis());
  }

  public static Failure exhausted(String what) {
    return Failure.badData(
        what + " has the highest possible sequence, which suggests a stolen signing key.",
        "Run `classvault keys replace`.");
  }

  /** Whether only a thief, or a machine with a wrong clock, would have written it. */
  public static boolean isAbsurd(long sequence, Clock clock) {
    return sequence > clock.millis() + CLOCK_SKEW.toMillis();
  }
}
