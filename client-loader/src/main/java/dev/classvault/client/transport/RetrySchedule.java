package dev.classvault.client.transport;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Which server one call asks next, and when: each in turn, then each again after an exponential
 * back-off with jitter. Its clock is the deadline's, which counts down.
 */
final class RetrySchedule {
  static final int NONE = -1;

  /** What is kept back for a last attempt, however long the back-off has grown. */
  private static final int LAST_ATTEMPT_MILLIS = 500;

  private static final int SHORTEST_ATTEMPT_MILLIS = 100;

  private final RetryPolicy policy;
  private final int first;
  private final int[] tries;

  /** For each server, the milliseconds left at which it is due. Zero if it is not asked again. */
  private final long[] due;

  RetrySchedule(RetryPolicy policy, int servers, int first) {
    this.policy = policy;
    this.first = first;
    tries = new int[servers];
    due = new long[servers];
    Arrays.fill(due, policy.millis());
  }

  /** The server that is due soonest, or {@link #NONE} if no attempt fits the time left. */
  int next(long leftMillis) {
    int next = first;
    for (int i = 1; i < due.length; i++) {
      int server = (first + i) % due.length;
      next = due[server] > due[next] ? server : next;
    }
    return Math.min(due[next], leftMillis) > SHORTEST_ATTEMPT_MILLIS ? next : NONE;
  }

  long pauseMillis(int server, long leftMillis) {
    return Math.max(0, leftMillis - due[server]);
  }

  /** After a failure that may pass, for which the server may have named a least pause. */
  void retry(int server, long leftMillis, long retryAfterMillis) {
    long longest = Math.min(200L << Math.min(tries[server], 4), 3_000);
    long backOff = ThreadLocalRandom.current().nextLong(longest / 2, longest + 1);
    long earliest = leftMillis - retryAfterMillis;
    boolean spent = ++tries[server] >= policy.tries() || leftMillis <= LAST_ATTEMPT_MILLIS;
    due[server] = spent ? 0 : Math.min(earliest, Math.max(earliest - backOff, LAST_ATTEMPT_MILLIS));
  }

  /** After an answer that asking again would not change. */
  void drop(int server) {
    due[server] = 0;
  }
}
