package dev.classvault.proto.layout;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Decoding;
import org.jspecify.annotations.Nullable;

/** The rule for app and channel names, which appear in paths, URLs and scripts. */
public final class Names {
  public static final String DEFAULT_CHANNEL = "stable";
  public static final int LICENSE_ID_DIGITS = 12;
  public static final int RELEASE_ID_DIGITS = 16;

  private static final int LONGEST = 64;

  private Names() {}

  public static boolean isValid(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean plain = c < 128 && Character.isLetterOrDigit(c);
      if (!plain && (i == 0 || "._-".indexOf(c) < 0)) {
        return false;
      }
    }
    return !name.isEmpty() && name.length() <= LONGEST && !name.endsWith(".");
  }

  /** Whether this is a Maven snapshot version, whose content may change. */
  public static boolean isSnapshot(@Nullable String version) {
    return version != null && version.endsWith("SNAPSHOT");
  }

  /** A snapshot must not reach every customer unless the publisher says so. */
  public static String defaultChannel(@Nullable String version) {
    return isSnapshot(version) ? "snapshot" : DEFAULT_CHANNEL;
  }

  public static boolean isLicenseId(String text) {
    return isHex(text, LICENSE_ID_DIGITS);
  }

  public static boolean isReleaseId(String text) {
    return isHex(text, RELEASE_ID_DIGITS);
  }

  private static boolean isHex(String text, int digits) {
    return text.length() == digits
        && text.chars().allMatch(c -> (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'));
  }

  /** Validates and returns a name that a user typed. {@code what} is "app" or "channel". */
  public static String check(String what, String name) {
    if (!isValid(name)) {
      throw Failure.usage(
          "\"" + name + "\" is not a valid " + what + " name.",
          "Use up to "
              + LONGEST
              + " ASCII letters, digits, '.', '_' and '-'; start with a letter or digit, and do not end with '.'.");
    }
    return name;
  }

  /** Validates and returns a name that was read from an object. */
  public static String decoded(String name) {
    if (!isValid(name)) {
      throw Decoding.malformed("a name is not valid");
    }
    return name;
  }
}
