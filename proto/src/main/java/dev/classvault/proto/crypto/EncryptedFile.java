package dev.classvault.proto.crypto;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/**
 * A file that is encrypted many times under one key: header, random nonce, AES-256-GCM ciphertext.
 */
public final class EncryptedFile {
  private static final int NONCE_LENGTH = 12;
  private static final int START = Kind.HEADER_LENGTH + NONCE_LENGTH;
  private static final int TAG_LENGTH = 16;

  private EncryptedFile() {}

  public static byte[] encrypt(Kind kind, int format, Secret key, byte[] plain) {
    byte[] nonce = JdkAlgorithms.random(NONCE_LENGTH);
    byte[] file = Arrays.copyOf(kind.wrap(format, nonce), START + plain.length + TAG_LENGTH);
    try {
      JdkAlgorithms.gcm(Cipher.ENCRYPT_MODE, key.reveal(), nonce, file)
          .doFinal(plain, 0, plain.length, file, START);
      return file;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns null if the key is wrong, any byte has changed, or the format is too new. */
  public static byte @Nullable [] decrypt(Kind kind, Secret key, byte[] file) {
    if (file.length < START + TAG_LENGTH || !kind.isReadable(file)) {
      return null;
    }
    byte[] nonce = Arrays.copyOfRange(file, Kind.HEADER_LENGTH, START);
    try {
      return JdkAlgorithms.gcm(Cipher.DECRYPT_MODE, key.reveal(), nonce, file)
          .doFinal(file, START, file.length - START);
    } catch (GeneralSecurityException e) {
      return null;
    }
  }
}
