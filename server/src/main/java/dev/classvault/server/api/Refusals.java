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
 * The replies that refuse a request. A launcher may lock its cache after any typed refusal except
 * {@link #NO_RELEASE} and {@link #OTHER_CHANNEL}. A launcher that has a cache therefore gets the
 * others only with signed proof, and otherwise a plain-text error, which it treats as an outage.
 */
final class Refusals {
  static final Reply NO_RELEASE = withoutProof(HttpResponseStatus.NOT_FOUND, Reason.NO_RELEASE);
  static final Reply OTHER_CHANNEL =
      withoutProof(HttpResponseStatus.FORBIDDEN, Reason.OTHER_CHANNEL);

  /** Launchers always send a token, so a proxy has probably dropped the header. */
  static final Reply NO_TOKEN =
      Reply.text(
          HttpResponseStatus.UNAUTHORIZED,
          "The request has no license token. A proxy must pass on the Authorization header.");

  /** Some launchers parse only this many bytes of a refusal, so a protobuf field must end there. */
  private static final int PARSED_BYTES = 4096;

  private static final int PADDING_TAG_AND_LENGTH_BYTES = 3;

  private Refusals() {}

  /**
   * No command deletes a license. If the client has launched before, the store is therefore the
   * wrong one or out of date, and the client must not lock its cache.
   */
  static Reply unknownLicense(RequestPath path) {
    return hasNoCache(path)
        ? withoutProof(HttpResponseStatus.UNAUTHORIZED, Reason.UNKNOWN_LICENSE)
        : Reply.text(HttpResponseStatus.UNAUTHORIZED, "The store has no license with this token.");
  }

  /** A launcher asks only for its license's app, so a proxy may have rewritten the path. */
  static Reply otherApp(RequestPath path) {
    return hasNoCache(path)
        ? withoutProof(HttpResponseStatus.FORBIDDEN, Reason.OTHER_APP)
        : Reply.text(HttpResponseStatus.FORBIDDEN, "The license is for another app.");
  }

  private static boolean hasNoCache(RequestPath path) {
    return path.kind() == Kind.LAUNCH && path.release() == null;
  }

  static Reply revoked(LicenseLookup.Revoked proof) {
    return withProof(
        new Refusal(Reason.REVOKED, 0, proof.keyList().bytes(), proof.license().bytes()));
  }

  static Reply expired(LicenseLookup.Licensed proof) {
    long expires = proof.terms().expires();
    return withProof(
        new Refusal(Reason.EXPIRED, expires, proof.keyList().bytes(), proof.license().bytes()));
  }

  private static Reply withoutProof(HttpResponseStatus status, Reason reason) {
    return Reply.whole(status, Protocol.REFUSAL_TYPE, new Refusal(reason, 0).encode());
  }

  private static Reply withProof(Refusal refusal) {
    byte[] body = refusal.encode();
    return Reply.whole(
        HttpResponseStatus.UNAUTHORIZED,
        Protocol.REFUSAL_TYPE,
        body.length <= PARSED_BYTES ? body : padded(refusal));
  }

  /**
   * Concatenates the refusal without its proof, padding up to {@link #PARSED_BYTES}, and the full
   * refusal. A protobuf parser merges the three.
   */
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
