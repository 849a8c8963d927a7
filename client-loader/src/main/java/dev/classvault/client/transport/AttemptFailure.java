package dev.classvault.client.transport;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/** A failed attempt that says how soon another is worth making. */
final class AttemptFailure extends IOException {
  private static final long serialVersionUID = 1;

  /** Longer than any call. */
  private static final Duration NEVER = Duration.ofDays(1);

  private final Duration retryAfter;

  private AttemptFailure(String message, Duration retryAfter) {
    super(message);
    this.retryAfter = retryAfter;
  }

  /** For a wrong password or certificate. Repeating a password could lock its account. */
  static AttemptFailure lasting(String message) {
    return new AttemptFailure(message, NEVER);
  }

  /** For an error status, with the response's {@code Retry-After}. */
  static AttemptFailure status(String peer, HttpResponse response) {
    Header header = response.getFirstHeader("Retry-After");
    Duration pause = header == null ? Duration.ZERO : parse(header.getValue(), Instant.now());
    String message = peer + " answered " + response.getCode();
    if (response.getCode() == 401) {
      message += ", perhaps since a proxy dropped the Authorization header";
    } else if (!pause.isZero()) {
      message += ", and asks for a pause of " + pause.toSeconds() + " s";
    }
    return new AttemptFailure(message, pause);
  }

  /** Seconds or an HTTP date. Anything else asks for no pause. */
  static Duration parse(String retryAfter, Instant now) {
    Duration pause;
    try {
      pause =
          retryAfter.contains(",")
              ? Duration.between(
                  now,
                  ZonedDateTime.parse(retryAfter, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant())
              : Duration.ofSeconds(Long.parseLong(retryAfter));
    } catch (NumberFormatException | DateTimeParseException e) {
      return Duration.ZERO;
    }
    return pause.isNegative() ? Duration.ZERO : pause.compareTo(NEVER) > 0 ? NEVER : pause;
  }

  long retryAfterMillis() {
    return retryAfter.toMillis();
  }
}
