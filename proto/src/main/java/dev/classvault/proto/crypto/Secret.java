package dev.classvault.proto.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.wire.Decoding;
import java.nio.ByteBuffer;
import java.util.function.ToLongFunction;
import javax.crypto.Mac;

/** A 256-bit secret: a key, or key material from which keys derive. */
public final class Secret {
  public static final int LENGTH = 32;

  private final byte[] bytes;

  public Secret(byte[] bytes) {
    if (bytes.length != LENGTH) {
      throw Decoding.malformed("a key has the wrong length");
    }
    this.bytes = bytes.clone();
  }

  public static Secret random() {
    return new Secret(JdkAlgorithms.random(LENGTH));
  }

  /** HMAC-SHA256 of "classvault 1 ", the label, a zero byte and the context. */
  public Secret derive(String label, byte[] context) {
    Mac mac = JdkAlgorithms.hmac(bytes);
    mac.update(label(label));
    return new Secret(mac.doFinal(context));
  }

  public Secret derive(String label) {
    return derive(label, new byte[0]);
  }

  /** A keyed 64-bit hash of names. It reuses one {@link Mac}, so it is not thread-safe. */
  public ToLongFunction<byte[]> nameHasher(String label) {
    Mac mac = JdkAlgorithms.hmac(derive(label).bytes);
    return name -> ByteBuffer.wrap(mac.doFinal(name)).getLong();
  }

  static byte[] label(String label) {
    return ("classvault 1 " + label + "\0").getBytes(UTF_8);
  }

  public byte[] reveal() {
    return bytes.clone();
  }

  @Override
  public String toString() {
    return "(secret)";
  }
}
