package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Verifies a signed object, which is a header, a payload and an Ed25519 signature. */
public final class Signed {
  /**
   * From this format on the signature also covers the header, so that nobody can lower the format
   * to get an object past a reader that must refuse it. The header cannot be passed off as the
   * start of a payload, because no protobuf message starts with "CV".
   */
  private static final int FIRST_FORMAT_WITH_SIGNED_HEADER = 3;

  private Signed() {}

  /**
   * Returns the payload, if one of the keys signed it as this kind.
   *
   * @throws Failure.SetUp if the object is authentic, but has a format that this version cannot
   *     read. Unlike a damaged object, it must not be skipped or replaced.
   */
  public static byte[] verify(Kind kind, byte[] object, List<VerifyingKey> keys) {
    if (kind.isNewerFormat(object) && isHeaderSigned(object) && isSigned(kind, object, keys)) {
      throw Failure.setUp(kind.describeNewerFormat(object), Kind.UPGRADE);
    }
    byte[] payload = unverifiedPayload(kind, object);
    if (!isSigned(kind, object, keys)) {
      throw Failure.altered(
          "the "
              + kind.noun()
              + " was altered, or is not signed by a current key of the publisher.");
    }
    return payload;
  }

  /** Returns the payload without checking the signature: anybody could have written it. */
  public static byte[] unverifiedPayload(Kind kind, byte[] object) {
    kind.checkHeader(object);
    if (isTruncated(object)) {
      throw Failure.altered("the " + kind.noun() + " is cut short.");
    }
    return Arrays.copyOfRange(object, Kind.HEADER_LENGTH, object.length - Ed25519.SIGNATURE_SIZE);
  }

  private static boolean isSigned(Kind kind, byte[] object, List<VerifyingKey> keys) {
    if (isTruncated(object)) {
      return false;
    }
    byte[] input = signingInput(kind, object);
    for (VerifyingKey key : keys) {
      if (key.verifies(input, object)) {
        return true;
      }
    }
    return false;
  }

  /** The bytes that an object's signature covers: the kind's label, then the signed part. */
  static byte[] signingInput(Kind kind, byte[] object) {
    byte[] label = Secret.label("signed " + kind.noun());
    int start = isHeaderSigned(object) ? 0 : Kind.HEADER_LENGTH;
    int length = object.length - Ed25519.SIGNATURE_SIZE - start;
    return ByteBuffer.allocate(label.length + length).put(label).put(object, start, length).array();
  }

  private static boolean isHeaderSigned(byte[] object) {
    return Kind.formatOf(object) >= FIRST_FORMAT_WITH_SIGNED_HEADER;
  }

  private static boolean isTruncated(byte[] object) {
    return object.length < Kind.HEADER_LENGTH + Ed25519.SIGNATURE_SIZE;
  }
}
