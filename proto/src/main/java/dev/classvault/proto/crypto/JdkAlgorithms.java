package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The JDK's built-in algorithms, always from the providers SUN and SunJCE. An application may
 * install its own provider first, and decrypting a class must not call into classes that are still
 * loading.
 */
final class JdkAlgorithms {
  private JdkAlgorithms() {}

  private static final class Digests {
    static final Provider PROVIDER = Security.getProvider("SUN");
  }

  private static final class Ciphers {
    static final Provider PROVIDER = Security.getProvider("SunJCE");
  }

  private static final class Randomness {
    static final SecureRandom SOURCE = new SecureRandom();
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256", Digests.PROVIDER);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw unavailable("SHA-256");
    }
  }

  static Mac hmac(byte[] key) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256", Ciphers.PROVIDER);
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw unavailable("HMAC-SHA256");
    }
  }

  /** A cipher whose associated data is the header that {@code object} starts with. */
  static Cipher gcm(int mode, byte[] key, byte[] nonce, byte[] object) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", Ciphers.PROVIDER);
      // No randomness is needed, and the default source would be the application's first provider.
      cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce), null);
      cipher.updateAAD(object, 0, Kind.HEADER_LENGTH);
      return cipher;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw unavailable("AES-256-GCM");
    }
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    Randomness.SOURCE.nextBytes(bytes);
    return bytes;
  }

  private static Failure unavailable(String algorithm) {
    return Failure.setUp(
        "this Java offers no " + algorithm + " from its built-in providers.",
        "Use a Java whose java.security file lists SUN and SunJCE.");
  }
}
