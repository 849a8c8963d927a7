package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.ProviderException;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import javax.crypto.Cipher;

/** A sealed object: its header, then AES-256-GCM over the deflated payload. */
public record Sealed(Ref ref, byte[] bytes) {
  private static final int TAG_LENGTH = 16;
  private static final int FINGERPRINT_LENGTH = 16;
  private static final int PIECE = 1024;

  /** Constant, which is safe because no key here ever encrypts two different texts. */
  private static final byte[] NONCE = new byte[12];

  /**
   * Seals under a key that derives from the exact bytes to encrypt, so unchanged content gives the
   * same object in the next release.
   *
   * @param level as for {@link Deflater}
   */
  public static Sealed seal(Kind kind, Secret contentSecret, byte[] plain, int level) {
    byte[] deflated = deflate(plain, level);
    Secret key = contentSecret.derive(kind.noun() + " key", deflated);
    byte[] fingerprint = kind == Kind.BLOCK ? fingerprint(contentSecret, plain) : new byte[0];
    return encrypt(kind, key, deflated, plain.length, fingerprint);
  }

  /** Seals under a key that the caller uses for nothing else, ever. */
  public static Sealed sealWithSingleUseKey(Kind kind, Secret key, byte[] plain) {
    return encrypt(
        kind, key, deflate(plain, Deflater.DEFAULT_COMPRESSION), plain.length, new byte[0]);
  }

  /** Equal for equal plain bytes, whatever they deflate to. */
  public static byte[] fingerprint(Secret contentSecret, byte[] plain) {
    return Arrays.copyOf(
        contentSecret.derive("block fingerprint", plain).reveal(), FINGERPRINT_LENGTH);
  }

  private static Sealed encrypt(
      Kind kind, Secret key, byte[] deflated, int plainLength, byte[] fingerprint) {
    byte[] bytes = Arrays.copyOf(kind.header(), Kind.HEADER_LENGTH + deflated.length + TAG_LENGTH);
    try {
      Cipher cipher = JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, key.reveal(), NONCE, kind);
      int written = Kind.HEADER_LENGTH;
      // Many small calls, for the reason that warmUp gives.
      for (int at = 0; at < deflated.length; at += PIECE) {
        written +=
            cipher.update(deflated, at, Math.min(PIECE, deflated.length - at), bytes, written);
      }
      cipher.doFinal(bytes, written);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    return new Sealed(new Ref(Hash.of(bytes), key, bytes.length, plainLength, fingerprint), bytes);
  }

  /**
   * Gives the payload. The hash is checked first and is the proof: every licensee holds the key and
   * could forge the GCM tag.
   */
  public static byte[] open(Kind kind, Ref ref, byte[] sealed) {
    if (!ref.proves(sealed)) {
      throw mismatch(kind, ref.hash());
    }
    kind.check(sealed);
    try {
      Cipher cipher = JdkAlgorithms.gcm(Cipher.DECRYPT_MODE, ref.key().reveal(), NONCE, kind);
      return inflate(
          cipher.doFinal(sealed, Kind.HEADER_LENGTH, sealed.length - Kind.HEADER_LENGTH),
          ref.plainLength());
    } catch (GeneralSecurityException | ProviderException | DataFormatException e) {
      throw Failure.altered(
          kind.noun() + " " + ref.hash().prefix(12) + " does not open with its key and length.");
    }
  }

  /**
   * Loads the JDK's ciphers and runs them a little. They use the processor's AES and SHA
   * instructions only once their callers are compiled, which a few large blocks alone would not
   * bring about.
   *
   * @param hinted whether the JVM's options have those callers compiled after a few calls
   */
  public static void warmUp(boolean hinted) {
    byte[] text = new byte[64];
    Cipher cipher =
        JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, new byte[Secret.LENGTH], NONCE, Kind.BLOCK);
    MessageDigest digest = JdkAlgorithms.sha256();
    for (int i = 0; i < (hinted ? 32 : 20_000); i++) {
      digest.update(cipher.update(text));
    }
  }

  public static Failure mismatch(Kind kind, Hash hash) {
    return Failure.altered(
        kind.noun() + " " + hash.prefix(12) + " was altered: it does not match its signed hash.");
  }

  private static byte[] deflate(byte[] plain, int level) {
    Deflater deflater = new Deflater(level, true);
    try {
      deflater.setInput(plain);
      deflater.finish();
      byte[] out = new byte[plain.length / 2 + 64];
      int length = 0;
      while (!deflater.finished()) {
        if (length == out.length) {
          out = Arrays.copyOf(out, 2 * out.length + (plain.length >> 8));
        }
        length += deflater.deflate(out, length, out.length - length);
      }
      return Arrays.copyOf(out, length);
    } finally {
      deflater.end();
    }
  }

  /** Never writes more than the signed length, so a decompression bomb has no effect. */
  private static byte[] inflate(byte[] deflated, int length) throws DataFormatException {
    Inflater inflater = new Inflater(true);
    try {
      inflater.setInput(deflated);
      byte[] plain = new byte[length];
      if (inflater.inflate(plain) != length
          || inflater.inflate(new byte[1]) != 0
          || !inflater.finished()) {
        throw new DataFormatException("wrong length");
      }
      return plain;
    } finally {
      inflater.end();
    }
  }
}
