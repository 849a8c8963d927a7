package dev.classvault.client.transport;

/**
 * How long a call goes on trying.
 *
 * @param tries how often each server is asked at most
 * @param millis of waiting, after which no further attempt starts
 */
public record RetryPolicy(int tries, int millis) {
  /** The cache can serve, so a dead or silent server must not hold up the launch. */
  public static final RetryPolicy BRIEF = new RetryPolicy(2, 2_300);

  /** Nothing can run without an answer, so it outlasts a restart of the server. */
  public static final RetryPolicy FULL = new RetryPolicy(Integer.MAX_VALUE, 20_000);

  /** How long one of this many servers may stay silent. */
  int timeoutMillis(int servers) {
    return Math.max(500, Math.min(10_000, millis / servers));
  }
}
