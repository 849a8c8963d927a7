package dev.classvault.client.transport;

import java.util.concurrent.TimeUnit;

/**
 * What is left of one call's patience. Only waiting for the network uses it up, so a busy machine
 * never takes its own slowness for an outage. One thread waits, and any may ask.
 */
public final class Deadline {
  private final RetryPolicy patience;
  private long waitedNanos;
  private long since;
  private boolean waiting;

  public Deadline(RetryPolicy patience) {
    this.patience = patience;
  }

  RetryPolicy patience() {
    return patience;
  }

  synchronized void beginWait() {
    waiting = true;
    since = System.nanoTime();
  }

  /** Gives the nanoseconds that this wait took. */
  synchronized long endWait() {
    long nanos = System.nanoTime() - since;
    waitedNanos += nanos;
    waiting = false;
    return nanos;
  }

  /** Negative once it has passed. */
  public synchronized long leftMillis() {
    long nanos = waitedNanos + (waiting ? System.nanoTime() - since : 0);
    return patience.millis() - TimeUnit.NANOSECONDS.toMillis(nanos);
  }
}
