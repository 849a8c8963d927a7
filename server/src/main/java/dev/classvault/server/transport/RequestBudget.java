package dev.classvault.server.transport;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that the requests of all connections may hold. Large requests can fill only half of it,
 * so they cannot crowd out those of the size that launchers send.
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

  /** Changes what one connection holds. Returns false, and changes nothing, if there is no room. */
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
