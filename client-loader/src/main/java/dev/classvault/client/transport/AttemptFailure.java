package dev.classvault.client.transport;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.TruncatedChunkException;

/** A failed attempt at a request, with the least pause before the next. */
public final class AttemptFailure extends IOException {
  private static final long serialVersionUID = 1;

  /** Longer than any call. */
  private static final Duration NEVER = Duration.ofDays(1);

  private final Duration retryAfter;

  public AttemptFailure(String message, Duration retryAfter) {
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

  /** Names the server, and puts the cause into plain words. */
  static AttemptFailure of(Object server, IOException cause) {
    String reason =
        Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    if (cause instanceof SocketTimeoutException) {
      reason = "no answer in time";
    } else if (cause instanceof ConnectionClosedException
        || cause instanceof TruncatedChunkException
        || cause instanceof EOFException) {
      reason = "the answer was cut short";
    }
    return new AttemptFailure(
        server + ": " + reason,
        cause instanceof AttemptFailure known ? known.retryAfter : Duration.ZERO);
  }

  public Duration retryAfter() {
    return retryAfter;
  }
}
