package dev.classvault.server.access;

import dev.classvault.proto.crypto.Hash;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A fixed-window rate limiter: it counts the requests of each license in the current second. */
public final class RateLimiter {
  private record Window(long number, Map<Hash, AtomicInteger> counts) {}

  private final int perSecond;
  private final Clock clock;
  private volatile Window current = new Window(0, new ConcurrentHashMap<>());

  public RateLimiter(int perSecond, Clock clock) {
    this.clock = clock;
    this.perSecond = perSecond;
  }

  /**
   * Returns false if the license is over its limit. Threads that race at the start of a window may
   * each lose one count, which is harmless.
   */
  public boolean tryAcquire(Hash token) {
    Window window = current;
    long second = clock.millis() / 1000;
    if (window.number() != second) {
      window = new Window(second, new ConcurrentHashMap<>());
      current = window;
    }
    return window.counts().computeIfAbsent(token, unused -> new AtomicInteger()).incrementAndGet()
        <= perSecond;
  }
}
