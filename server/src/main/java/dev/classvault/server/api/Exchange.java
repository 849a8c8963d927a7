package dev.classvault.server.api;

import dev.classvault.server.monitor.AccessRecord;
import io.netty.handler.codec.http.HttpRequest;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request, with the fields that are collected for its access record. Only one thread uses
 * it at a time.
 */
public final class Exchange {
  private static final Pattern ORIGIN = Pattern.compile("^(?i:https?)://[^/?#]*");

  private final HttpRequest request;
  private final byte[] body;
  private final Instant start;
  private final long startNanos = System.nanoTime();
  private RequestPath path = RequestPath.NONE;
  private @Nullable String licenseId;
  private @Nullable String release;

  public Exchange(HttpRequest request, byte[] body, Instant start) {
    this.request = request;
    this.body = body;
    this.start = start;
  }

  public HttpRequest request() {
    return request;
  }

  byte[] body() {
    return body;
  }

  /**
   * The path and query, without the scheme and host of an absolute-form target (RFC 9112, 3.2.2).
   */
  String target() {
    String uri = request.uri();
    return uri.startsWith("/") ? uri : ORIGIN.matcher(uri).replaceFirst("");
  }

  /** The approximate heap size in bytes, including the parsed path and pending futures. */
  public int weight() {
    int bytes = 1024 + 3 * request.uri().length() + body.length;
    for (var fields = request.headers().iteratorCharSequence(); fields.hasNext(); ) {
      Map.Entry<CharSequence, CharSequence> field = fields.next();
      bytes += 128 + field.getKey().length() + field.getValue().length();
    }
    return bytes;
  }

  long epochSecond() {
    return start.getEpochSecond();
  }

  RequestPath path() {
    return path;
  }

  void setPath(RequestPath found) {
    path = found;
    release = found.release();
  }

  void setLicenseId(String id) {
    licenseId = id;
  }

  void setRelease(String releaseId) {
    release = releaseId;
  }

  public AccessRecord toRecord(int status, long bytes, boolean complete, InetAddress client) {
    return new AccessRecord(
        path.kind(),
        path.className(),
        licenseId,
        path.app(),
        release,
        status,
        bytes,
        complete,
        start,
        Duration.ofNanos(System.nanoTime() - startNanos),
        client);
  }
}
