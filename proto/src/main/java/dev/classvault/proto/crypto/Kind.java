package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Every kind of object, with the newest format of it that this version reads. An object starts with
 * a four-byte header: {@code C V format kind}.
 *
 * <p>All kinds share one sequence of format numbers. A change that older readers must refuse takes
 * the next number, for the kinds that it affects. An object is written in the oldest format that
 * can express it, and no key derivation depends on the format.
 */
public enum Kind {
  KEY_LIST(1, "key list", 1),
  RELEASE(2, "release record", 2),
  POINTER(3, "channel pointer", 1),
  EPOCH(4, "epoch record", 1),
  LICENSE_TERMS(5, "license terms", 3),
  LICENSE_RECORD(6, "license record", 3),
  MANIFEST(7, "manifest", 1),
  INDEX(8, "index", 1),
  BLOCK(9, "block", 1),
  USE_ORDER(10, "use order", 1),
  CATALOG(11, "catalog", 1),
  NAME_TABLE(12, "name table", 1),
  LICENSE_FILE(13, "license file", 3),
  LAUNCHER_PIN(14, "launcher pin", 1),
  LAUNCH(15, "launch response", 1),
  REFUSAL(16, "refusal", 1),
  CLIENT_STATE(17, "client state", 3),
  KEY_FILE(18, "key file", 1);

  /** The newest format of any kind. */
  public static final int FORMAT = 3;

  public static final int FIRST_FORMAT = 1;

  /** The remedy for an object that only a later version can use. */
  public static final String UPGRADE = "Get a newer classvault or launcher from the publisher.";

  static final int HEADER_LENGTH = 4;
  private static final int FORMAT_OFFSET = 2;
  private static final int KIND_OFFSET = 3;

  private final byte code;
  private final String noun;
  private final int newestFormat;

  Kind(int code, String noun, int newestFormat) {
    this.code = (byte) code;
    this.noun = noun;
    this.newestFormat = newestFormat;
  }

  /** The name in error messages. It is also part of the labels of signatures and keys. */
  public String noun() {
    return noun;
  }

  /** The format that an object's header states. */
  static int formatOf(byte[] object) {
    return object[FORMAT_OFFSET] & 0xff;
  }

  /** The header of format 1, followed by the payload. */
  public byte[] wrap(byte[] payload) {
    return wrap(FIRST_FORMAT, payload);
  }

  /** The header of the given format, followed by the payload. */
  public byte[] wrap(int format, byte[] payload) {
    return ByteBuffer.allocate(HEADER_LENGTH + payload.length)
        .put(new byte[] {'C', 'V', (byte) format, code})
        .put(payload)
        .array();
  }

  /** Checks the header, and returns what follows it. */
  public byte[] unwrap(byte[] object) {
    checkHeader(object);
    return Arrays.copyOfRange(object, HEADER_LENGTH, object.length);
  }

  void checkHeader(byte[] object) {
    refuseNewerFormat(object);
    if (!hasMagic(object) || formatOf(object) < FIRST_FORMAT) {
      throw Failure.altered("the " + noun + " is damaged: it has no classvault header.");
    }
    if (object[KIND_OFFSET] != code) {
      throw Failure.altered("another kind of object was offered as the " + noun + ".");
    }
  }

  /** Whether the object's header is of this kind, in a format that this version reads. */
  boolean isReadable(byte[] object) {
    return hasMagic(object)
        && object[KIND_OFFSET] == code
        && formatOf(object) >= FIRST_FORMAT
        && !isNewerFormat(object);
  }

  /** Throws unless the header states the format that the object's decoded content calls for. */
  public void requireFormat(int format, byte[] object) {
    if (formatOf(object) != format) {
      throw Failure.altered("the header of the " + noun + " was altered.");
    }
  }

  public void refuseNewerFormat(byte[] object) {
    if (isNewerFormat(object)) {
      throw Failure.badData(describeNewerFormat(object), UPGRADE);
    }
  }

  boolean isNewerFormat(byte[] object) {
    return hasMagic(object) && formatOf(object) > newestFormat;
  }

  String describeNewerFormat(byte[] object) {
    return "the "
        + noun
        + " has format "
        + formatOf(object)
        + ", but this classvault reads format "
        + newestFormat
        + ".";
  }

  private static boolean hasMagic(byte[] object) {
    return object.length >= HEADER_LENGTH && object[0] == 'C' && object[1] == 'V';
  }
}
