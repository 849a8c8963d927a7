package dev.classvault.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A response whose body is fetched in parts as the client reads it. A part may be requested more
 * than once. An empty part means that the object is missing.
 *
 * @param allowed the value of the {@code Allow} header, for a 405
 * @param framed whether each part is prefixed with its length; if not, there is exactly one part
 */
public record Reply(
    HttpResponseStatus status,
    String type,
    @Nullable HttpMethod allowed,
    boolean framed,
    int parts,
    IntFunction<CompletableFuture<byte[]>> part) {
  /** Fails a part and carries another reply, which is sent instead if no byte has been sent yet. */
  public static final class ReplacedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Reply reply;

    ReplacedException(Reply reply) {
      super(null, null, false, false);
      this.reply = reply;
    }

    public Reply reply() {
      return reply;
    }
  }

  static final Reply NOT_FOUND = text(HttpResponseStatus.NOT_FOUND, "No such path.");

  /**
   * The 404 for a missing class or block. Its content type tells clients that it is from this
   * server and not from a proxy.
   */
  public static final Reply MISSING_OBJECT =
      whole(HttpResponseStatus.NOT_FOUND, Protocol.OBJECT_TYPE, new byte[0]);

  /** Clients treat this as an outage, not as a refusal of their license. */
  public static final Reply UNAVAILABLE =
      text(HttpResponseStatus.SERVICE_UNAVAILABLE, "The store is unavailable or damaged.");

  public static Reply text(HttpResponseStatus status, String sentence) {
    return whole(status, "text/plain; charset=utf-8", (sentence + "\n").getBytes(UTF_8));
  }

  static Reply wrongMethod(HttpMethod allowed) {
    Reply text = text(HttpResponseStatus.METHOD_NOT_ALLOWED, "Use " + allowed + " for this path.");
    return new Reply(text.status, text.type, allowed, false, 1, text.part);
  }

  static Reply launch(LaunchResponse launch) {
    return whole(HttpResponseStatus.OK, Protocol.OBJECT_TYPE, launch.encode());
  }

  static Reply object(Supplier<CompletableFuture<byte[]>> object) {
    return new Reply(
        HttpResponseStatus.OK, Protocol.OBJECT_TYPE, null, false, 1, i -> object.get());
  }

  static Reply objects(int count, IntFunction<CompletableFuture<byte[]>> object) {
    return new Reply(HttpResponseStatus.OK, Protocol.OBJECT_TYPE, null, true, count, object);
  }

  static Reply whole(HttpResponseStatus status, String type, byte[] body) {
    return new Reply(status, type, null, false, 1, i -> completedFuture(body));
  }
}
