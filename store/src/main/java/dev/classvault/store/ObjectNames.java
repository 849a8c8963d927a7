package dev.classvault.store;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import dev.classvault.proto.wire.Limits;
import java.util.regex.Pattern;

/** Validates object names, so that none escapes its store, and object sizes. */
final class ObjectNames {
  private static final String SEGMENT = "[A-Za-z0-9_-][A-Za-z0-9._-]*+";
  private static final Pattern NAME = Pattern.compile(SEGMENT + "(?:/" + SEGMENT + ")*+");

  private ObjectNames() {}

  static boolean isValid(String name) {
    return NAME.matcher(name).matches();
  }

  static String check(String name) {
    if (!isValid(name)) {
      throw new IllegalArgumentException("not an object name: " + Text.printable(name));
    }
    return name;
  }

  static String checkPrefix(String prefix) {
    if (!prefix.endsWith("/")) {
      throw new IllegalArgumentException("not a prefix: " + Text.printable(prefix));
    }
    return check(prefix.substring(0, prefix.length() - 1)) + "/";
  }

  static int checkSize(String name, long size) {
    if (size > Limits.SEALED_BYTES) {
      throw Failure.altered(
          "object " + name + " is over the limit of " + (Limits.SEALED_BYTES >> 20) + " MiB.");
    }
    return (int) size;
  }
}
