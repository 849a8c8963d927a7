package dev.classvault.client.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryScheduleTest {
  private record Attempt(int server, long millis) {}

  /** The attempts of a call whose servers all fail at once, each with its Retry-After. */
  private static List<Attempt> attempts(RetryPolicy policy, int first, long... retryAfter) {
    RetrySchedule schedule = new RetrySchedule(policy, retryAfter.length, first);
    List<Attempt> attempts = new ArrayList<>();
    long left = policy.millis();
    for (int server = schedule.next(left);
        server != RetrySchedule.NONE;
        server = schedule.next(left)) {
      left -= schedule.pauseMillis(server, left);
      attempts.add(new Attempt(server, policy.millis() - left));
      schedule.retry(server, left, retryAfter[server]);
    }
    return attempts;
  }

  @Test
  void fullPolicyLastsItsWholeTimeWithFewAttempts() {
    List<Attempt> attempts = attempts(RetryPolicy.FULL, 0, 0);

    assertThat(attempts).hasSizeBetween(10, 18).last().isEqualTo(new Attempt(0, 19_500));
  }

  @Test
  void everyServerIsAskedOnceBeforeAnyPause() {
    assertThat(attempts(RetryPolicy.BRIEF, 1, 0, 0, 0))
        .startsWith(new Attempt(1, 0), new Attempt(2, 0), new Attempt(0, 0))
        .hasSize(6);
  }

  @Test
  void retryAfterHoldsBackItsOwnServerOnly() {
    List<Attempt> attempts = attempts(RetryPolicy.FULL, 0, 11_000, 0, 60_000);

    assertThat(attempts)
        .filteredOn(a -> a.server() == 0)
        .hasSize(2)
        .last()
        .matches(a -> a.millis() >= 11_000);
    assertThat(attempts).filteredOn(a -> a.server() == 1).hasSizeGreaterThan(9);
    assertThat(attempts).filteredOn(a -> a.server() == 2).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "7, 7",
    "'Thu, 01 Jan 1970 00:01:30 GMT', 30",
    "'Thu, 01 Jan 1970 00:00:30 GMT', 0",
    "-1, 0",
    "soon, 0",
    "9223372036854775807, 86400"
  })
  void retryAfterIsSecondsOrADate(String header, long seconds) {
    assertThat(AttemptFailure.parse(header, Instant.ofEpochSecond(60)))
        .isEqualTo(Duration.ofSeconds(seconds));
  }
}
