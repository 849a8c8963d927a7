package dev.classvault.server.monitor;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One request and its outcome. It never holds a token.
 *
 * @param className as sent by the client, and not validated
 * @param licenseId null unless the store has a license with the request's token
 * @param bytes the number of body bytes sent
 * @param complete false if the connection closed before the response ended
 */
public record AccessRecord(
    Kind kind,
    @Nullable String className,
    @Nullable String licenseId,
    @Nullable String app,
    @Nullable String release,
    int status,
    long bytes,
    boolean complete,
    Instant start,
    Duration duration,
    InetAddress client) {

  AccessRecord withClassNameCutTo(int length) {
    if (className == null || className.length() <= length) {
      return this;
    }
    String cut = className.substring(0, length);
    return new AccessRecord(
        kind, cut, licenseId, app, release, status, bytes, complete, start, duration, client);
  }

  /** The endpoint that was requested. */
  public enum Kind {
    LAUNCH,
    CLASS,
    BLOCK,
    BLOCKS,
    HEALTH,
    OTHER;

    private final String label = name().toLowerCase(Locale.ROOT);

    String label() {
      return label;
    }
  }
}
