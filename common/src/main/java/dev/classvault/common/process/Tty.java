package dev.classvault.common.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is known of this process's terminal: exactly on Linux, and by its console elsewhere. */
public final class Tty {
  private Tty() {}

  public static boolean showsStderr() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      return hasConsole();
    }
  }

  /** Whether this process is in the foreground group of a terminal. */
  static boolean isInForeground() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return fields[2].equals(fields[5]);
    } catch (IOException e) {
      return File.separatorChar == '\\' || hasConsole();
    }
  }

  /** Java 22 to 24 have a console even where there is no terminal. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    int java = Runtime.version().feature();
    return (java < 22 || java > 24) && System.console() != null;
  }
}
