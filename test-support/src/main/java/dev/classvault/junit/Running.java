package dev.classvault.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A running process. A wait that exceeds the command's timeout fails the test and shows the output.
 */
public final class Running implements Closeable {
  private static final Duration POLL = Duration.ofMillis(20);

  private final Process process;
  private final Path stdout;
  private final Path stderr;
  private final Duration timeout;

  Running(ProcessBuilder builder, Path folder, Duration timeout) throws IOException {
    this.stdout = folder.resolve("stdout");
    this.stderr = folder.resolve("stderr");
    this.timeout = timeout;
    this.process = builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
  }

  public Process process() {
    return process;
  }

  /** What it has printed so far, as UTF-8. */
  public String stdout() throws IOException {
    return new String(Files.readAllBytes(stdout), UTF_8);
  }

  public String stderr() throws IOException {
    return new String(Files.readAllBytes(stderr), UTF_8);
  }

  /** Writes to its stdin. */
  public Running send(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(UTF_8));
    process.getOutputStream().flush();
    return this;
  }

  /** Waits until its stdout or stderr holds this text. */
  public Running awaitOutput(String text) throws IOException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (true) {
      boolean over = !process.isAlive() || System.nanoTime() - deadline > 0;
      if (stdout().contains(text) || stderr().contains(text)) {
        return this;
      } else if (over) {
        throw failed("did not print \"" + text + "\"");
      }
      pause(POLL);
    }
  }

  /** Closes its stdin, and waits for it to exit. */
  public Outcome await() throws IOException {
    process.getOutputStream().close();
    return outcome();
  }

  /** Sends SIGTERM, and waits for the process to exit. */
  public Outcome stop() throws IOException {
    process.toHandle().destroy();
    return outcome();
  }

  private Outcome outcome() throws IOException {
    if (!exits()) {
      throw failed("did not exit");
    }
    return new Outcome(process.exitValue(), stdout(), stderr());
  }

  /** Kills it and its descendants. */
  @Override
  public void close() throws IOException {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    exits();
  }

  private AssertionError failed(String what) throws IOException {
    String state =
        process.isAlive()
            ? " within " + timeout.toMillis() + " ms"
            : ", and exited with " + process.exitValue();
    close();
    return new AssertionError(
        "The process " + what + state + ".\nstdout:\n" + stdout() + "\nstderr:\n" + stderr());
  }

  private boolean exits() throws InterruptedIOException {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static void pause(Duration time) throws InterruptedIOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("The test was interrupted");
  }
}
