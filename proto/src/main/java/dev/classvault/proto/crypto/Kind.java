package dev.classvault.proto.crypto;

import dev.classvault.proto.failure.Failure;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Every kind of object, and the four-byte header that starts it: {@code C V version kind}. */
public enum Kind {
  KEY_LIST(1, "key list"),
  RELEASE(2, "release record"),
  POINTER(3, "channel pointer"),
  EPOCH(4, "epoch record"),
  LICENSE_TERMS(5, "license terms"),
  LICENSE_RECORD(6, "license record"),
  MANIFEST(7, "manifest"),
  INDEX(8, "index"),
  BLOCK(9, "block"),
  USE_ORDER(10, "use order"),
  CATALOG(11, "catalog"),
  NAME_TABLE(12, "name table"),
  LICENSE_FILE(13, "license file"),
  LAUNCHER_PIN(14, "launcher pin"),
  LAUNCH(15, "launch response"),
  REFUSAL(16, "refusal"),
  CLIENT_STATE(17, "client state"),
  KEY_FILE(18, "key file");

  public static final int FORMAT = 1;
  static final int HEADER_LENGTH = 4;

  private final byte code;
  private final String noun;

  Kind(int code, String noun) {
    this.code = (byte) code;
    this.noun = noun;
  }

  /** The name used in messages, and in the labels of signatures and keys: part of the format. */
  public String noun() {
    return noun;
  }

  byte[] header() {
    return new byte[] {'C', 'V', FORMAT, code};
  }

  /** The header followed by the payload. */
  public byte[] wrap(byte[] payload) {
    return ByteBuffer.allocate(HEADER_LENGTH + payload.length).put(header()).put(payload).array();
  }

  /** What follows the header. */
  public byte[] unwrap(byte[] object) {
    check(object);
    return Arrays.copyOfRange(object, HEADER_LENGTH, object.length);
  }

  void check(byte[] object) {
    refuseNewerFormat(object);
    if (!hasMagic(object) || object[2] != FORMAT) {
      throw Failure.altered("the " + noun + " is damaged: it has no classvault header.");
    }
    if (object[3] != code) {
      throw Failure.altered("another kind of object was offered as the " + noun + ".");
    }
  }

  public void refuseNewerFormat(byte[] object) {
    if (hasMagic(object) && (object[2] & 0xff) > FORMAT) {
      throw Failure.badData(
          "the "
              + noun
              + " has format "
              + (object[2] & 0xff)
              + ", but this classvault reads format "
              + FORMAT
              + ".",
          "Get a newer classvault or launcher from the publisher.");
    }
  }

  private static boolean hasMagic(byte[] object) {
    return object.length >= HEADER_LENGTH && object[0] == 'C' && object[1] == 'V';
  }
}
