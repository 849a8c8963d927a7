package dev.classvault.server.api;

import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.protocol.Refusal.Reason;
import dev.classvault.proto.schema.RefusalMessage;
import dev.classvault.server.access.LicenseLookup;
import dev.classvault.server.monitor.AccessRecord.Kind;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.ByteBuffer;

/**
 * The ways to say no. A launcher may lock its cache on any refusal but {@link #NO_RELEASE} and
 * {@link #OTHER_CHANNEL}, so one that has a cache gets another only with signed proof. Plain text
 * is an outage to it.
 */
final class Refusals {
  static final Reply NO_RELEASE = unproven(HttpResponseStatus.NOT_FOUND, Reason.NO_RELEASE);
  static final Reply OTHER_CHANNEL = unproven(HttpResponseStatus.FORBIDDEN, Reason.OTHER_CHANNEL);

  /** Every launcher sends a token, so something on the way has lost it. */
  static final Reply NO_TOKEN =
      Reply.text(
          HttpResponseStatus.UNAUTHORIZED,
          "The request has no license token. A proxy must pass on the Authorization header.");

  /** A launcher may parse only this much of a refusal, so a field has to end there. */
  private static final int PARSED_BYTES = 4096;

  private static final int PADDING_TAG_AND_LENGTH_BYTES = 3;

  private Refusals() {}

  /** No command removes a license, so a store that lacks one that has run is wrong or behind. */
  static Reply unknownLicense(RequestPath route) {
    return hasNoCache(route)
        ? unproven(HttpResponseStatus.UNAUTHORIZED, Reason.UNKNOWN_LICENSE)
        : Reply.text(HttpResponseStatus.UNAUTHORIZED, "The store has no license with this token.");
  }

  /** A launcher asks only for its license's app, so a proxy may have rewritten the path. */
  static Reply otherApp(RequestPath route) {
    return hasNoCache(route)
        ? unproven(HttpResponseStatus.FORBIDDEN, Reason.OTHER_APP)
        : Reply.text(HttpResponseStatus.FORBIDDEN, "The license is for another app.");
  }

  private static boolean hasNoCache(RequestPath route) {
    return route.kind() == Kind.LAUNCH && route.release() == null;
  }

  static Reply revoked(LicenseLookup.Revoked proof) {
    return proven(new Refusal(Reason.REVOKED, 0, proof.keyList().bytes(), proof.license().bytes()));
  }

  static Reply expired(LicenseLookup.Licensed proof) {
    long expires = proof.terms().expires();
    return proven(
        new Refusal(Reason.EXPIRED, expires, proof.keyList().bytes(), proof.license().bytes()));
  }

  private static Reply unproven(HttpResponseStatus status, Reason reason) {
    return Reply.whole(status, Protocol.REFUSAL_TYPE, new Refusal(reason, 0).encode());
  }

  private static Reply proven(Refusal refusal) {
    byte[] body = refusal.encode();
    return Reply.whole(
        HttpResponseStatus.UNAUTHORIZED,
        Protocol.REFUSAL_TYPE,
        body.length <= PARSED_BYTES ? body : padded(refusal));
  }

  /** The refusal without its proof, padding, then all its fields: protobuf merges the three. */
  private static byte[] padded(Refusal refusal) {
    byte[] bare = new Refusal(refusal.reason(), refusal.expired()).encode();
    RefusalMessage padding = new RefusalMessage();
    padding.padding = new byte[PARSED_BYTES - bare.length - PADDING_TAG_AND_LENGTH_BYTES];
    byte[] fields = refusal.toMessage().encode();
    return ByteBuffer.allocate(PARSED_BYTES + fields.length)
        .put(bare)
        .put(padding.encode())
        .put(fields)
        .array();
  }
}
