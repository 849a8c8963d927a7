package dev.classvault.proto.license;

import java.util.Arrays;
import java.util.Base64;

/** PEM-style text that survives a mail: any line ends, indentation, quoting and text around it. */
final class Armor {
  private static final String BEGIN = "-----BEGIN CLASSVAULT LICENSE-----";
  private static final String END = "-----END CLASSVAULT LICENSE-----";

  private Armor() {}

  static String encode(byte[] bytes) {
    return BEGIN
        + "\n"
        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes)
        + "\n"
        + END
        + "\n";
  }

  /** Throws IllegalArgumentException, whose message completes "the license file ...". */
  static byte[] decode(byte[] file) {
    // All that counts is ASCII, so dropping the other bytes reads every encoding that an editor
    // saves.
    StringBuilder ascii = new StringBuilder(file.length);
    for (byte b : file) {
      if (b > ' ') {
        ascii.append((char) b);
      }
    }
    String begin = BEGIN.replace(" ", "");
    byte[] found = null;
    for (int start = ascii.indexOf(begin); start >= 0; start = ascii.indexOf(begin, start + 1)) {
      int end = ascii.indexOf(END.replace(" ", ""), start);
      if (end < start + begin.length()) {
        throw new IllegalArgumentException("is cut short: it has no line " + END);
      }
      byte[] bytes = base64(ascii.substring(start + begin.length(), end));
      if (found != null && !Arrays.equals(found, bytes)) {
        throw new IllegalArgumentException("holds more than one license");
      }
      found = bytes;
    }
    if (found == null) {
      throw new IllegalArgumentException("is no license, or is cut: it has no line " + BEGIN);
    }
    return found;
  }

  private static byte[] base64(String text) {
    try {
      return Base64.getDecoder().decode(text.replace(">", ""));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "is damaged: characters are missing or changed between its BEGIN and END lines", e);
    }
  }
}
