package dev.classvault.common.process;

/** Quotes text for a POSIX shell. */
public final class ShellQuoting {
  private ShellQuoting() {}

  /** The text as one argument of a command, in single quotes unless it is safe without them. */
  public static String quote(String text) {
    return text.matches("[\\w./:@+=,-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
