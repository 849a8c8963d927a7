package dev.classvault.proto.crypto;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/** A private file that is rewritten under one key: its header, a random nonce, then AES-256-GCM. */
public final class EncryptedFile {
  private static final int NONCE_LENGTH = 12;
  private static final int START = Kind.HEADER_LENGTH + NONCE_LENGTH;
  private static final int TAG_LENGTH = 16;

  private EncryptedFile() {}

  public static byte[] encrypt(Kind kind, Secret key, byte[] plain) {
    byte[] nonce = JdkAlgorithms.random(NONCE_LENGTH);
    byte[] file = Arrays.copyOf(kind.wrap(nonce), START + plain.length + TAG_LENGTH);
    try {
      JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, key.reveal(), nonce, kind)
          .doFinal(plain, 0, plain.length, file, START);
      return file;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Null if the key is another or any byte has changed. */
  public static byte @Nullable [] decrypt(Kind kind, Secret key, byte[] file) {
    if (file.length < START + TAG_LENGTH
        || !Arrays.equals(kind.header(), Arrays.copyOf(file, Kind.HEADER_LENGTH))) {
      return null;
    }
    byte[] nonce = Arrays.copyOfRange(file, Kind.HEADER_LENGTH, START);
    try {
      return JdkAlgorithms.gcm(Cipher.DECRYPT_MODE, key.reveal(), nonce, kind)
          .doFinal(file, START, file.length - START);
    } catch (GeneralSecurityException e) {
      return null;
    }
  }
}
