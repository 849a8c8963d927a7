package dev.classvault.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.classvault.proto.protocol.Launch;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.server.access.Standing;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * A response whose body is fetched part by part, as the client takes it. A part may be asked for
 * more than once. An empty one stands for an object that the server lacks.
 *
 * @param framed whether each part goes behind its length; if not, there is one part
 */
public record Reply(
    HttpResponseStatus status,
    String type,
    boolean framed,
    int parts,
    IntFunction<CompletableFuture<byte[]>> part) {
  static final Reply NOT_FOUND = text(HttpResponseStatus.NOT_FOUND, "No such path.");

  /** For a class or block. Its type tells a client that this is the server, and not a proxy. */
  public static final Reply LACKING =
      whole(HttpResponseStatus.NOT_FOUND, Protocol.OBJECT_TYPE, new byte[0]);

  /** Not a refusal: to a client, this is an outage. */
  public static final Reply UNAVAILABLE =
      text(HttpResponseStatus.SERVICE_UNAVAILABLE, "The store is unavailable or damaged.");

  public static Reply text(HttpResponseStatus status, String sentence) {
    return whole(status, "text/plain; charset=utf-8", (sentence + "\n").getBytes(UTF_8));
  }

  private static Reply refusal(Refusal refusal) {
    HttpResponseStatus status =
        switch (refusal.reason()) {
          case UNKNOWN_LICENSE, REVOKED, EXPIRED, UNSPECIFIED -> HttpResponseStatus.UNAUTHORIZED;
          case OTHER_APP, OTHER_CHANNEL -> HttpResponseStatus.FORBIDDEN;
          case NO_RELEASE -> HttpResponseStatus.NOT_FOUND;
        };
    return whole(status, Protocol.REFUSAL_TYPE, refusal.encode());
  }

  static Reply refusal(Refusal.Reason reason) {
    return refusal(new Refusal(reason, 0));
  }

  static Reply revoked(Standing.Revoked proof) {
    return refusal(
        new Refusal(Refusal.Reason.REVOKED, 0, proof.keyList().bytes(), proof.license().bytes()));
  }

  static Reply expired(Standing.Licensed proof) {
    return refusal(
        new Refusal(
            Refusal.Reason.EXPIRED,
            proof.terms().expires(),
            proof.keyList().bytes(),
            proof.license().bytes()));
  }

  static Reply launch(Launch launch) {
    return whole(HttpResponseStatus.OK, Protocol.OBJECT_TYPE, launch.encode());
  }

  static Reply object(Supplier<CompletableFuture<byte[]>> object) {
    return new Reply(HttpResponseStatus.OK, Protocol.OBJECT_TYPE, false, 1, i -> object.get());
  }

  static Reply objects(int count, IntFunction<CompletableFuture<byte[]>> object) {
    return new Reply(HttpResponseStatus.OK, Protocol.OBJECT_TYPE, true, count, object);
  }

  private static Reply whole(HttpResponseStatus status, String type, byte[] body) {
    return new Reply(status, type, false, 1, i -> completedFuture(body));
  }
}
