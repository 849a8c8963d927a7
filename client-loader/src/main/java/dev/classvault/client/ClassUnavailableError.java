package dev.classvault.client;

import org.jspecify.annotations.Nullable;

/**
 * A class or resource of the release could not be fetched or verified. It is no {@link
 * LinkageError}, so nothing takes it for "class not found", and a later attempt may succeed.
 */
public final class ClassUnavailableError extends Error {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  /** Raised by the loader. */
  public ClassUnavailableError(@Nullable String message, int exitCode) {
    super(message);
    this.exitCode = exitCode;
  }

  /** {@return the kind of cause, as for {@link ClassvaultException#exitCode}} */
  public int exitCode() {
    return exitCode;
  }
}
