package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * Reads a signed object: header, payload, then a signature over the kind's label and the payload.
 */
public final class Signed {
  private Signed() {}

  /** The payload, if one of the keys signed it as this kind. */
  public static byte[] verify(Kind kind, byte[] object, List<VerifyingKey> keys) {
    byte[] payload = unverifiedPayload(kind, object);
    byte[] message = message(kind, payload);
    for (VerifyingKey key : keys) {
      if (key.signed(message, object)) {
        return payload;
      }
    }
    throw Failure.altered(
        "the " + kind.noun() + " was altered, or is not signed by a current key of the publisher.");
  }

  /** The payload, which anybody could have written. */
  public static byte[] unverifiedPayload(Kind kind, byte[] object) {
    kind.check(object);
    if (object.length < Kind.HEADER_LENGTH + Ed25519.SIGNATURE_SIZE) {
      throw Failure.altered("the " + kind.noun() + " is cut short.");
    }
    return Arrays.copyOfRange(object, Kind.HEADER_LENGTH, object.length - Ed25519.SIGNATURE_SIZE);
  }

  static byte[] message(Kind kind, byte[] payload) {
    byte[] label = Secret.label("signed " + kind.noun());
    return ByteBuffer.allocate(label.length + payload.length).put(label).put(payload).array();
  }
}
