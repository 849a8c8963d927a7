package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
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

  /** The newest format. An object is written in the oldest one that can express it. */
  public static final int FORMAT = 2;

  static final int HEADER_LENGTH = 4;
  private static final int FORMAT_OFFSET = 2;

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
    return new byte[] {'C', 'V', 1, code};
  }

  /** Format 2 changes the release record alone. */
  private int newestFormat() {
    return this == RELEASE ? FORMAT : 1;
  }

  /** The format that an object's header states. */
  public static int formatOf(byte[] object) {
    return object[FORMAT_OFFSET] & 0xff;
  }

  /** Makes an object's header state this format, and returns the object. */
  public static byte[] inFormat(int format, byte[] object) {
    object[FORMAT_OFFSET] = (byte) format;
    return object;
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
    if (!hasMagic(object) || formatOf(object) == 0) {
      throw Failure.altered("the " + noun + " is damaged: it has no classvault header.");
    }
    if (object[3] != code) {
      throw Failure.altered("another kind of object was offered as the " + noun + ".");
    }
  }

  public void refuseNewerFormat(byte[] object) {
    if (hasMagic(object) && formatOf(object) > newestFormat()) {
      throw Failure.badData(
          "the "
              + noun
              + " has format "
              + formatOf(object)
              + ", but this classvault reads format "
              + newestFormat()
              + ".",
          "Get a newer classvault or launcher from the publisher.");
    }
  }

  private static boolean hasMagic(byte[] object) {
    return object.length >= HEADER_LENGTH && object[0] == 'C' && object[1] == 'V';
  }
}
