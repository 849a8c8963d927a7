package dev.classvault.proto.crypto;

import dev.classvault.proto.wire.Decoding;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/** An Ed25519 public key. */
public final class VerifyingKey {
  private final byte[] bytes;

  public VerifyingKey(byte[] bytes) {
    if (bytes.length != Ed25519.PUBLIC_KEY_SIZE) {
      throw Decoding.malformed("a public key has the wrong length");
    }
    this.bytes = bytes.clone();
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** A short name for messages and folders. */
  public String id() {
    return HexFormat.of().formatHex(bytes, 0, 8);
  }

  /** Whether the object ends with this key's signature of the message. */
  boolean verifies(byte[] message, byte[] object) {
    return Ed25519.verify(
        object, object.length - Ed25519.SIGNATURE_SIZE, bytes, 0, message, 0, message.length);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VerifyingKey key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
