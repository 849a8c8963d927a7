package dev.classvault.server;

import java.time.Duration;

/**
 * The resource limits of one server.
 *
 * @param connections the most open connections; further ones are closed on accept
 * @param requestsPerLicense the most requests per second with one license; further ones get 429
 * @param cacheBytes the heap for the block cache
 * @param clientTimeout the time for a whole request to arrive, and for the client to read each 64
 *     KiB of a response
 * @param shutdownGrace the time for responses in progress to finish when the server closes
 */
public record ServerLimits(
    int connections,
    int requestsPerLicense,
    long cacheBytes,
    Duration clientTimeout,
    Duration shutdownGrace) {

  /** The most direct memory that one connection uses for its response. */
  private static final int BYTES_PER_CONNECTION = 128 << 10;

  /**
   * Limits derived from the maximum heap, which is also the JVM's default limit on direct memory.
   */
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
