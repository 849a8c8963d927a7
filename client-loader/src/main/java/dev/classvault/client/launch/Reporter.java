package dev.classvault.client.launch;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.client.release.Release;
import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The launcher's own messages, on the stderr that the process started with. */
final class Reporter implements Release.Listener {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
  private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final PrintStream err = System.err;
  private long nextUpdate = System.nanoTime() + QUIET_NANOS;
  private String progress = "";
  private boolean showsProgress = true;
  private boolean applicationRuns;
  private @Nullable String lastMessage;

  /** A running application may swallow the error, so the cause is printed here. */
  @Override
  public synchronized Error unavailable(Failure failure, boolean speculative) {
    if (applicationRuns && !speculative) {
      print(failure.getMessage());
    }
    return new ClassUnavailableError(failure.getMessage(), failure.exitCode());
  }

  synchronized void applicationStarts() {
    endProgress();
    applicationRuns = true;
  }

  /** Prints a message once, however many threads meet its cause. */
  synchronized void print(@Nullable String message) {
    endProgress();
    if (!Objects.equals(message, lastMessage)) {
      lastMessage = message;
      err.println("classvault: " + message);
    }
  }

  /**
   * For a JVM that will run no application. With these set, exiting or starting a process would
   * initialise the LogManager, whose classes may be the application's.
   */
  static void keepLoggingOff() {
    try {
      System.clearProperty("java.util.logging.config.file");
      System.clearProperty("java.util.logging.config.class");
    } catch (SecurityException e) {
      // The launch is ending for that very reason.
    }
  }

  /** Never returns. Callers throw the result, so that the compiler knows. */
  static Error exit(int exitCode) {
    keepLoggingOff();
    System.exit(exitCode);
    return new AssertionError();
  }

  /** Shown on a terminal only, and only until the application starts. */
  @Override
  public synchronized void onProgress(long done, long total) {
    if (showsProgress && System.nanoTime() - nextUpdate > 0) {
      showsProgress = isTerminal();
      nextUpdate = System.nanoTime() + REFRESH_NANOS;
      if (showsProgress) {
        progress = "classvault: downloading, " + done / 1000 + " of " + total / 1000 + " kB";
        err.print("\r" + progress);
        err.flush();
      }
    }
  }

  synchronized void endProgress() {
    showsProgress = false;
    if (!progress.isEmpty()) {
      err.print("\r" + " ".repeat(progress.length()) + "\r");
      err.flush();
      progress = "";
    }
  }

  /**
   * Linux tells exactly. Elsewhere a console is the sign, except on Java 22 to 24, which always
   * have one.
   */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException e) {
      int java = Runtime.version().feature();
      return (java < 22 || java > 24) && System.console() != null;
    }
  }
}
