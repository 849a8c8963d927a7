package dev.classvault.client.log;

import java.util.logging.Level;

/** Logs nothing. The real one would start the LogManager before the application can choose it. */
public final class Logger {
  private Logger() {}

  public static Logger getLogger(String name) {
    return new Logger();
  }

  public boolean isLoggable(Level level) {
    return false;
  }

  public void log(Level level, String message) {}

  public void info(String message) {}

  public void warning(String message) {}
}
