package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.io.IOException;

/** A file cannot be opened as a zip. The caller decides whether to skip it or to fail. */
final class NotAJarException extends IOException {
  private static final long serialVersionUID = 1;

  NotAJarException(String file, Exception cause) {
    super(file + " is not a jar, or is damaged or cut short (" + cause.getMessage() + ").", cause);
  }

  Failure failure() {
    return Failure.badData(requireNonNull(getMessage()), "Build or download it again.");
  }
}
