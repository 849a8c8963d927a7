package dev.classvault.proto.crypto;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/** A private file that is rewritten under one key: its header, a random nonce, then AES-256-GCM. */
public final class Box {
  private static final int NONCE_LENGTH = 12;
  private static final int START = Kind.HEADER_LENGTH + NONCE_LENGTH;
  private static final int TAG_LENGTH = 16;

  private Box() {}

  public static byte[] close(Kind kind, Secret key, byte[] plain) {
    byte[] nonce = Jdk.random(NONCE_LENGTH);
    byte[] box = Arrays.copyOf(kind.wrap(nonce), START + plain.length + TAG_LENGTH);
    try {
      Jdk.gcm(Cipher.ENCRYPT_MODE, key.reveal(), nonce, kind)
          .doFinal(plain, 0, plain.length, box, START);
      return box;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Null if the key is another or any byte has changed. */
  public static byte @Nullable [] open(Kind kind, Secret key, byte[] box) {
    if (box.length < START + TAG_LENGTH
        || !Arrays.equals(kind.header(), Arrays.copyOf(box, Kind.HEADER_LENGTH))) {
      return null;
    }
    byte[] nonce = Arrays.copyOfRange(box, Kind.HEADER_LENGTH, START);
    try {
      return Jdk.gcm(Cipher.DECRYPT_MODE, key.reveal(), nonce, kind)
          .doFinal(box, START, box.length - START);
    } catch (GeneralSecurityException e) {
      return null;
    }
  }
}
