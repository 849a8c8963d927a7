package dev.classvault.client.jvm;

import java.util.logging.Level;

/** Logs nothing. The real one would start the LogManager before the application can choose it. */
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
