package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import java.io.IOException;

/** A file does not open as a zip, which is an error for some places on the class path. */
final class NotAJarException extends IOException {
  private static final long serialVersionUID = 1;

  NotAJarException(String file, Exception cause) {
    super(file + " is not a jar, or is damaged or cut short (" + cause.getMessage() + ").", cause);
  }

  Failure failure() {
    return Failure.badData(requireNonNull(getMessage()), "Build or download it again.");
  }
}
