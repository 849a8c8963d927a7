package dev.classvault.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import dev.classvault.tool.work.JobListener;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Help.Ansi;

/**
 * Console output: results go to stdout and messages to stderr. Control characters are escaped,
 * since the text may be untrusted.
 */
final class Terminal {
  private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);
  private static final PrintStream ERR = new PrintStream(System.err, true, UTF_8);

  /**
   * Prints warnings and progress. On a terminal, progress is one line that later output overwrites.
   */
  static final JobListener LISTENER =
      new JobListener() {
        @Override
        public void notice(String message) {
          warn(message);
        }

        @Override
        public void progress(String task, long done, long total) {
          showProgress(task, done, total);
        }
      };

  private static final boolean INTERACTIVE = Ansi.AUTO.enabled();
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static boolean silent;
  private static String progressLine = "";
  private static String lastTask = "";
  private static long lastLogged;
  private static long lastDone;

  private Terminal() {}

  static boolean isInteractive() {
    return INTERACTIVE;
  }

  static synchronized void print(String line) {
    clearProgress();
    OUT.println(Text.printable(line));
  }

  /** Prints trusted text to stdout without escaping. Returns false if the write failed. */
  static synchronized boolean printRaw(String text) {
    clearProgress();
    OUT.print(text);
    return !OUT.checkError();
  }

  /** Whether an argument stands for stdin or stdout. */
  static boolean isStandardStream(Object argument) {
    return argument.toString().equals("-");
  }

  static synchronized void info(String line) {
    clearProgress();
    ERR.println(Text.printable(line));
  }

  private static synchronized void warn(String message) {
    if (!silent) {
      info("classvault: warning: " + message);
    }
  }

  /** Suggests the command that usually follows. */
  static void suggest(String command) {
    info("Next: " + command);
  }

  static synchronized void report(Failure failure) {
    clearProgress();
    if (!silent) {
      ERR.println(failure.report());
    }
  }

  /**
   * Suppresses further errors and warnings, which after a signal are only side effects of the
   * shutdown.
   */
  static synchronized void suppressErrors() {
    silent = true;
  }

  /** Without a terminal, prints a line at most every two seconds, and none for a short task. */
  private static synchronized void showProgress(String task, long done, long total) {
    boolean isNew = !task.equals(lastTask) || done < lastDone;
    lastDone = done;
    if (isNew) {
      lastTask = task;
      lastLogged = System.nanoTime();
    }
    String line = task + ": " + (total == 0 ? 100 : 100 * done / total) + "%";
    if (INTERACTIVE && !line.equals(progressLine)) {
      clearProgress();
      progressLine = line;
      ERR.print(line);
    } else if (!INTERACTIVE && System.nanoTime() - lastLogged > QUIET_NANOS) {
      lastLogged = System.nanoTime();
      ERR.println(line);
    }
  }

  private static void clearProgress() {
    if (!progressLine.isEmpty()) {
      ERR.print("\r" + " ".repeat(progressLine.length()) + "\r");
      progressLine = "";
    }
  }
}
