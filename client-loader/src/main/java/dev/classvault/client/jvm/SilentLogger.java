package dev.classvault.client.jvm;

import java.util.logging.Level;

/**
 * The build gives this to the client's libraries in place of {@code java.util.logging.Logger},
 * which would initialise the LogManager before the application can choose one.
 */
public final class SilentLogger {
  private SilentLogger() {}

  public static SilentLogger getLogger(String name) {
    return new SilentLogger();
  }

  public boolean isLoggable(Level level) {
    return false;
  }

  public void log(Level level, String message) {}

  public void info(String message) {}

  public void warning(String message) {}
}
