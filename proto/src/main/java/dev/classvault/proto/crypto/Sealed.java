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
  private static final int CHUNK_BYTES = 1024;

  /** Constant, which is safe because no key here ever encrypts two different plaintexts. */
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

  /** A keyed hash of the plaintext, which does not depend on the compression level. */
  public static byte[] fingerprint(Secret contentSecret, byte[] plain) {
    return Arrays.copyOf(
        contentSecret.derive("block fingerprint", plain).reveal(), FINGERPRINT_LENGTH);
  }

  private static Sealed encrypt(
      Kind kind, Secret key, byte[] deflated, int plainLength, byte[] fingerprint) {
    byte[] bytes =
        Arrays.copyOf(kind.wrap(new byte[0]), Kind.HEADER_LENGTH + deflated.length + TAG_LENGTH);
    try {
      Cipher cipher = JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, key.reveal(), NONCE, bytes);
      int written = Kind.HEADER_LENGTH;
      // Many small calls get the cipher JIT-compiled sooner: see warmUp.
      for (int at = 0; at < deflated.length; at += CHUNK_BYTES) {
        written +=
            cipher.update(
                deflated, at, Math.min(CHUNK_BYTES, deflated.length - at), bytes, written);
      }
      cipher.doFinal(bytes, written);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    return new Sealed(new Ref(Hash.of(bytes), key, bytes.length, plainLength, fingerprint), bytes);
  }

  /**
   * Verifies, decrypts and inflates an object. Its hash authenticates it, not the GCM tag: every
   * licensee holds the key and could forge a tag.
   */
  public static byte[] open(Kind kind, Ref ref, byte[] sealed) {
    if (!ref.proves(sealed)) {
      throw mismatch(kind, ref.hash());
    }
    kind.checkHeader(sealed);
    try {
      Cipher cipher = JdkAlgorithms.gcm(Cipher.DECRYPT_MODE, ref.key().reveal(), NONCE, sealed);
      return inflate(
          cipher.doFinal(sealed, Kind.HEADER_LENGTH, sealed.length - Kind.HEADER_LENGTH),
          ref.plainLength());
    } catch (GeneralSecurityException | ProviderException | DataFormatException e) {
      throw Failure.altered(
          kind.noun() + " " + ref.hash().prefix(12) + " does not open with its key and length.");
    }
  }

  /**
   * Loads and warms up the JDK's AES-GCM and SHA-256. HotSpot uses its AES and SHA intrinsics only
   * in JIT-compiled callers, and a few large blocks make too few calls to trigger compilation.
   *
   * @param compilesEarly whether the JVM's options lower the compile thresholds of those callers
   */
  public static void warmUp(boolean compilesEarly) {
    byte[] text = new byte[64];
    Cipher cipher = JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, new byte[Secret.LENGTH], NONCE, text);
    MessageDigest digest = JdkAlgorithms.sha256();
    for (int i = 0; i < (compilesEarly ? 32 : 20_000); i++) {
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
