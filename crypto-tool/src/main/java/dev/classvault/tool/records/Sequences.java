package dev.classvault.tool.records;

import dev.classvault.common.failure.Failure;
import java.time.Clock;
import java.time.Duration;

/**
 * Generates the sequence numbers of pointers, license records and key lists. They follow the clock
 * in milliseconds, so that after keys and store are restored from a backup, new records still
 * supersede those that clients have seen.
 */
public final class Sequences {
  private static final Duration CLOCK_SKEW = Duration.ofDays(1);

  private Sequences() {}

  /** A sequence above {@code previous}, unless that is {@code Long.MAX_VALUE}. */
  public static long after(long previous, Clock clock) {
    return previous == Long.MAX_VALUE ? previous : Math.max(previous + 1, clock.millis());
  }

  public static Failure exhausted(String what) {
    return Failure.badData(
        what + " has the highest possible sequence, which suggests a stolen signing key.",
        "Run `classvault keys replace`.");
  }

  /** Whether it is so far in the future that it suggests a stolen key or a wrong clock. */
  public static boolean isImplausible(long sequence, Clock clock) {
    return sequence > clock.millis() + CLOCK_SKEW.toMillis();
  }
}
