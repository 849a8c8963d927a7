package dev.classvault.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process whose output goes to a file. Closing it sends SIGTERM, and SIGKILL after a minute. */
public final class RunningProcess implements AutoCloseable {
  private static final int LIMIT_SECONDS = 900;
  private static final int STOP_SECONDS = 60;
  private static final int POLL_MILLIS = 5;

  private final Path log;
  private final long started;
  private final Process process;

  RunningProcess(ProcessBuilder builder, Path log) throws IOException {
    this.log = log;
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    started = System.nanoTime();
    process = builder.start();
    process.getOutputStream().close();
  }

  public double seconds() {
    return Trial.secondsSince(started);
  }

  public String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  FinishedProcess finish() throws IOException, InterruptedException {
    if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
      throw failure("did not end");
    }
    double seconds = seconds();
    if (process.exitValue() != 0) {
      throw failure("ended with exit code " + process.exitValue());
    }
    return new FinishedProcess(seconds, output());
  }

  /** Waits for the output to match, and returns the pattern's first group. */
  public String await(Pattern pattern) throws IOException, InterruptedException {
    for (long seen = 0; process.isAlive() && seconds() < LIMIT_SECONDS; Thread.sleep(POLL_MILLIS)) {
      long size = Files.size(log);
      if (size > seen) {
        seen = size;
        Matcher matcher = pattern.matcher(output());
        if (matcher.find()) {
          return matcher.group(1);
        }
      }
    }
    throw failure("never wrote " + pattern);
  }

  /** The peak resident set size in bytes, summed over the process and its descendants. */
  public double peakMemory() throws IOException {
    double bytes = highWaterMark(process.toHandle());
    for (ProcessHandle descendant : process.descendants().toList()) {
      try {
        bytes += highWaterMark(descendant);
      } catch (NoSuchFileException e) {
        // It has ended since.
      }
    }
    return bytes;
  }

  private static double highWaterMark(ProcessHandle handle) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + handle.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
        .sum();
  }

  private IOException failure(String problem) throws IOException {
    return new IOException("the process that wrote " + log + " " + problem + ":\n" + output());
  }

  @Override
  public void close() {
    process.destroy();
    if (process
        .onExit()
        .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
        .join()
        .isAlive()) {
      process.destroyForcibly();
    }
  }
}
