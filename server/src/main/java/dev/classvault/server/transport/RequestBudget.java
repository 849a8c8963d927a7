package dev.classvault.server.transport;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Limits the heap that the requests of all connections use together. Large requests may use only
 * half of it, so they cannot crowd out the small ones that launchers send.
 */
final class RequestBudget {
  private static final int SMALL_BYTES = 10 << 10;

  private final long total;
  private final Runnable onRefusal;
  private final AtomicLong used = new AtomicLong();

  RequestBudget(long total, Runnable onRefusal) {
    this.total = total;
    this.onRefusal = onRefusal;
  }

  /**
   * Changes one connection's reservation. Returns false, and changes nothing, if it does not fit.
   */
  boolean resize(long from, long to) {
    long now = used.addAndGet(to - from);
    if (to > from && now > (to <= SMALL_BYTES ? total : total / 2)) {
      used.addAndGet(from - to);
      onRefusal.run();
      return false;
    }
    return true;
  }
}
