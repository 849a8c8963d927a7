package dev.classvault.proto.crypto;

import dev.classvault.proto.wire.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SHA-256 hash, which both names a stored object and authenticates its content. */
public final class Hash {
  public static final int LENGTH = 32;

  private final byte[] bytes;

  private Hash(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Hash of(byte[] data) {
    return new Hash(JdkAlgorithms.sha256().digest(data));
  }

  /** Reads the stream to its end, and leaves it open. */
  public static Hash of(InputStream data) throws IOException {
    MessageDigest digest = JdkAlgorithms.sha256();
    byte[] buffer = new byte[16 * 1024];
    for (int count = data.read(buffer); count >= 0; count = data.read(buffer)) {
      digest.update(buffer, 0, count);
    }
    return new Hash(digest.digest());
  }

  /** A digest for incremental hashing. Pass its result to {@link #fromBytes}. */
  public static MessageDigest digest() {
    return JdkAlgorithms.sha256();
  }

  public static Hash fromBytes(byte[] bytes) {
    if (bytes.length != LENGTH) {
      throw Decoding.malformed("a hash has the wrong length");
    }
    return new Hash(bytes.clone());
  }

  public static List<Hash> allFromBytes(List<byte[]> values) {
    List<Hash> hashes = new ArrayList<>();
    for (byte[] value : values) {
      hashes.add(fromBytes(value));
    }
    return hashes;
  }

  /** Null unless the text is 64 hex digits. */
  public static @Nullable Hash fromHex(String text) {
    try {
      return text.length() == 2 * LENGTH ? new Hash(HexFormat.of().parseHex(text)) : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** The first hex digits, for an id. */
  public String prefix(int digits) {
    return toString().substring(0, digits);
  }

  /** Compares in constant time. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hash hash && MessageDigest.isEqual(bytes, hash.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** Lower-case hex. */
  @Override
  public String toString() {
    return HexFormat.of().formatHex(bytes);
  }
}
