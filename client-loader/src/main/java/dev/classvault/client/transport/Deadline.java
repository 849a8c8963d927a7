package dev.classvault.client.transport;

import java.util.concurrent.TimeUnit;

/**
 * The time that one call may still wait for the network. Computing does not use it up, so a busy
 * machine never takes its own slowness for an outage.
 */
public final class Deadline {
  private final boolean strict;
  private long leftNanos;

  /** Unless it is {@code strict}, a response that keeps arriving may outlast it. */
  public Deadline(long millis, boolean strict) {
    this.strict = strict;
    setLeftMillis(millis);
  }

  public boolean isStrict() {
    return strict;
  }

  /** Negative once it has passed. */
  public long leftMillis() {
    return TimeUnit.NANOSECONDS.toMillis(leftNanos);
  }

  public void setLeftMillis(long millis) {
    leftNanos = TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** Charges a wait that began at this {@link System#nanoTime}, and returns its length. */
  long chargeSince(long start) {
    long nanos = System.nanoTime() - start;
    leftNanos -= nanos;
    return nanos;
  }
}
