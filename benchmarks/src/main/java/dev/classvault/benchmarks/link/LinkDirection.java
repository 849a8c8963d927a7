package dev.classvault.benchmarks.link;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * One direction of a simulated link, shared by all connections: a FIFO buffer of one round trip's
 * worth of bytes, a fixed bandwidth, and a delay of half the round trip.
 */
final class LinkDirection {
  private final long roundTrip;
  private final double nanosPerByte;
  private final AtomicLong bytes = new AtomicLong();

  /** The time at which all queued bytes will have been sent. */
  private final AtomicLong idleAt = new AtomicLong(System.nanoTime());

  LinkDirection(Duration roundTrip, long bitsPerSecond) {
    this.roundTrip = roundTrip.toNanos();
    this.nanosPerByte = 8e9 / (double) bitsPerSecond;
  }

  /** Waits for room in the queue, and returns the time at which these bytes reach the far end. */
  long send(int length) throws InterruptedException {
    bytes.addAndGet(length);
    long now = System.nanoTime();
    long sent = idleAt.updateAndGet(idle -> Math.max(idle, now) + (long) (length * nanosPerByte));
    sleepUntil(sent - roundTrip);
    return sent + roundTrip / 2;
  }

  long bytes() {
    return bytes.get();
  }

  static void sleepUntil(long nanoTime) throws InterruptedException {
    for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
      LockSupport.parkNanos(left);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
