package dev.classvault.client;

import org.jspecify.annotations.Nullable;

/** A release could not be opened. The message has one line of cause and one of remedy. */
public final class ClassvaultException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  ClassvaultException(@Nullable String message, int exitCode) {
    super(message);
    this.exitCode = exitCode;
  }

  /**
   * {@return the code that a launcher would exit with} It is 65 for bad or altered data, 69 for an
   * unreachable server, 77 for a refused license and 78 for an unusable set-up.
   */
  public int exitCode() {
    return exitCode;
  }
}
