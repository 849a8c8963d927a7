package dev.classvault.proto.license;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.schema.LicenseFileMessage;
import dev.classvault.proto.wire.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/**
 * PEM-style ASCII armor that tolerates e-mail: any line endings, indentation, quoting and
 * surrounding text.
 */
final class Armor {
  private static final String BEGIN = "-----BEGIN CLASSVAULT LICENSE-----";
  private static final String END = "-----END CLASSVAULT LICENSE-----";
  private static final int LINE = 64;

  /** This many Base64 characters encode the object's header, so they identify a license. */
  private static final int HEADER_CHARACTERS = 5;

  /**
   * What follows one BEGIN line, without white space and quoting.
   *
   * @param closed whether an END line comes before the next BEGIN line
   */
  private record Section(String text, boolean closed) {
    byte[] decode() {
      if (!closed) {
        throw new IllegalArgumentException("is cut short: it has no line " + END);
      }
      try {
        return Base64.getDecoder().decode(text);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "is damaged: characters are missing or changed between its BEGIN and END lines", e);
      }
    }

    boolean isWholeLicense() {
      try {
        byte[] payload = Kind.LICENSE_FILE.unwrap(decode());
        return Message.parse(new LicenseFileMessage(), payload).secret.length == Secret.LENGTH;
      } catch (IllegalArgumentException | Failure e) {
        return false;
      }
    }

    /** Whether this section starts like a license, but has a line that {@code whole} lacks. */
    boolean isPartOfAnotherThan(Section whole) {
      int same =
          Arrays.mismatch(
              text.toCharArray(),
              whole.text.substring(0, Math.min(text.length(), whole.text.length())).toCharArray());
      if (same < 0 || !startsLikeLicense() || same + LINE > text.length()) {
        return false;
      }
      String line = text.substring(same, same + LINE);
      return line.matches("[A-Za-z0-9+/]*") && !whole.text.contains(line);
    }

    private boolean startsLikeLicense() {
      for (int format = Kind.FIRST_FORMAT; format <= Kind.FORMAT; format++) {
        String header =
            Base64.getEncoder().encodeToString(Kind.LICENSE_FILE.wrap(format, new byte[0]));
        if (text.regionMatches(0, header, 0, HEADER_CHARACTERS)) {
          return true;
        }
      }
      return false;
    }
  }

  private Armor() {}

  static String encode(byte[] bytes) {
    return BEGIN
        + "\n"
        + Base64.getMimeEncoder(LINE, new byte[] {'\n'}).encodeToString(bytes)
        + "\n"
        + END
        + "\n";
  }

  /** Whether the text has a BEGIN or an END line. */
  static boolean occursIn(String text) {
    String compact = compact(text.getBytes(UTF_8));
    return compact.contains(BEGIN.replace(" ", "")) || compact.contains(END.replace(" ", ""));
  }

  /** Throws IllegalArgumentException, whose message completes "the license ...". */
  static byte[] decode(byte[] file) {
    List<Section> sections = sections(compact(file));
    if (sections.isEmpty()) {
      throw new IllegalArgumentException("is no license, or is cut: it has no line " + BEGIN);
    }
    return (sections.size() == 1 ? sections.get(0) : choose(sections)).decode();
  }

  /**
   * Picks the only complete license among several sections, or the longest section if none is
   * complete.
   */
  private static Section choose(List<Section> sections) {
    Section whole = null;
    Section longest = sections.get(0);
    for (Section section : sections) {
      longest = section.text().length() > longest.text().length() ? section : longest;
      if (section.isWholeLicense()) {
        if (whole != null && !Arrays.equals(whole.decode(), section.decode())) {
          throw new IllegalArgumentException("holds more than one license");
        }
        whole = section;
      }
    }
    if (whole == null) {
      return longest;
    }
    // Do not fall back from a damaged new license to an old one that the e-mail quotes below it.
    for (Section earlier : sections.subList(0, sections.indexOf(whole))) {
      if (earlier.isPartOfAnotherThan(whole)) {
        throw new IllegalArgumentException("holds more than one license, and the first is damaged");
      }
    }
    return whole;
  }

  /**
   * Removes white space, quote marks and non-ASCII bytes, which also handles UTF-16 and byte-order
   * marks. It removes escaped line breaks too, as written in a .env file.
   */
  private static String compact(byte[] file) {
    StringBuilder ascii = new StringBuilder(file.length);
    for (byte b : file) {
      if (b > ' ' && b != '>') {
        ascii.append((char) b);
      }
    }
    return ascii.toString().replace("\\r", "").replace("\\n", "");
  }

  private static List<Section> sections(String compact) {
    String begin = BEGIN.replace(" ", "");
    List<Section> sections = new ArrayList<>();
    for (int start = compact.indexOf(begin); start >= 0; ) {
      int next = compact.indexOf(begin, start + begin.length());
      String text = compact.substring(start + begin.length(), next < 0 ? compact.length() : next);
      int end = text.indexOf(END.replace(" ", ""));
      sections.add(new Section(end < 0 ? text : text.substring(0, end), end >= 0));
      start = next;
    }
    return sections;
  }
}
