package dev.classvault.server;

import java.time.Duration;

/**
 * What one server allows.
 *
 * @param connections open at once; more are closed as they arrive
 * @param requestsPerLicense in one second; more are answered 429
 * @param cacheBytes of heap for blocks
 * @param clientTimeout for a whole request to arrive, and for each 64 KiB of a response to be taken
 * @param shutdownGrace for responses under way to finish when the server closes
 */
public record ServerLimits(
    int connections,
    int requestsPerLicense,
    long cacheBytes,
    Duration clientTimeout,
    Duration shutdownGrace) {

  /** The most that a connection holds off the heap, for its response. */
  private static final int BYTES_PER_CONNECTION = 128 << 10;

  /** Limits that fit this JVM's maximum heap, which is also its default for direct memory. */
  public static ServerLimits defaults() {
    long heap = Runtime.getRuntime().maxMemory();
    return new ServerLimits(
        (int) Math.min(100_000, heap * 3 / 4 / BYTES_PER_CONNECTION),
        100_000,
        heap / 3,
        Duration.ofSeconds(60),
        Duration.ofSeconds(20));
  }
}
