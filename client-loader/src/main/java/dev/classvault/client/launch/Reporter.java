package dev.classvault.client.launch;

import dev.classvault.client.release.Download;
import dev.classvault.client.loader.Preloader;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.Tty;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The launcher's own words, on the stderr that the process started with. */
final class Reporter implements Consumer<Failure>, Download.Progress {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
  private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final PrintStream err = System.err;
  private long nextUpdate = System.nanoTime() + QUIET_NANOS;
  private String line = "";
  private boolean waiting = true;
  private String lastReport = "";

  /** Prints a failure once, however many threads meet it. */
  @Override
  public synchronized void accept(Failure failure) {
    if (Preloader.isCurrentThread()) {
      return;
    }
    endProgress();
    if (!failure.report().equals(lastReport)) {
      lastReport = failure.report();
      err.println(lastReport);
    }
  }

  synchronized void warn(String sentence) {
    err.println("classvault: " + sentence);
  }

  /** Shown on a terminal only, and only while the application has not started. */
  @Override
  public synchronized void advanced(long done, long total) {
    if (waiting && System.nanoTime() - nextUpdate > 0) {
      waiting = Tty.showsStderr();
      nextUpdate = System.nanoTime() + REFRESH_NANOS;
      if (waiting) {
        line = "classvault: downloading, " + done / 1000 + " of " + total / 1000 + " kB";
        err.print("\r" + line);
        err.flush();
      }
    }
  }

  synchronized void endProgress() {
    waiting = false;
    if (!line.isEmpty()) {
      err.print("\r" + " ".repeat(line.length()) + "\r");
      err.flush();
      line = "";
    }
  }
}
