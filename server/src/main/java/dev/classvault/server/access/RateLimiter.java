package dev.classvault.server.access;

import dev.classvault.proto.crypto.Hash;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts each license's requests in the current second. */
public final class RateLimiter {
  private record Second(long number, Map<Hash, AtomicInteger> counts) {}

  private final int perSecond;
  private final Clock clock;
  private volatile Second current = new Second(0, new ConcurrentHashMap<>());

  public RateLimiter(int perSecond, Clock clock) {
    this.clock = clock;
    this.perSecond = perSecond;
  }

  /** Threads that race at the turn of a second may each lose one count, which is harmless. */
  public boolean admit(Hash token) {
    Second window = current;
    long second = clock.millis() / 1000;
    if (window.number() != second) {
      window = new Second(second, new ConcurrentHashMap<>());
      current = window;
    }
    return window.counts().computeIfAbsent(token, unused -> new AtomicInteger()).incrementAndGet()
        <= perSecond;
  }
}
