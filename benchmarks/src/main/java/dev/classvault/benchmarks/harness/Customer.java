package dev.classvault.benchmarks.harness;

import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** One installation: a folder with a launcher, a license and a cache. */
public record Customer(BenchmarkContext bench, String app, Path folder) {
  private static final int MOST_WARM_UPS = 8;
  private static final int BACKGROUND_SECONDS = 600;
  private static final int POLL_MILLIS = 100;

  public Path license() {
    return folder.resolve(app + ".license");
  }

  public Path cache() {
    return folder.resolve("cache");
  }

  /** Gives a command this customer's cache. */
  public BenchmarkCommand using(BenchmarkCommand command) {
    return command.env("CLASSVAULT_CACHE", cache());
  }

  public BenchmarkCommand script() {
    return using(bench.command(folder.resolve(app)));
  }

  public BenchmarkCommand jar() {
    return using(bench.java("-jar", folder.resolve(app + ".jar")));
  }

  public BenchmarkCommand classvaultRun() {
    return using(bench.classvault().with("run", "--license", license(), "--"));
  }

  /** Empties the cache, and returns the start script with the background process off. */
  public BenchmarkCommand firstLaunch() throws IOException {
    Directories.deleteTree(cache());
    return script().env("CLASSVAULT_BACKGROUND", "off");
  }

  /** Downloads the whole newest release into the cache. */
  public void fetch() throws IOException, InterruptedException {
    script().env("CLASSVAULT_MODE", "fetch").run();
  }

  /** Wraps a trial so that it also waits for the launcher's background process to exit. */
  public Trial settled(Trial launch) {
    return () -> {
      double figure = launch.run();
      awaitBackground();
      return figure;
    };
  }

  /**
   * Like {@link #settled}, but first repeats the launch until it uses a CDS archive and no longer
   * changes it.
   */
  public Trial warm(Trial launch) throws Exception {
    Trial settled = settled(launch);
    for (int launches = 0; launches < MOST_WARM_UPS; launches++) {
      String before = startRecord();
      settled.run();
      if (before.contains(".jsa") && before.equals(startRecord())) {
        return settled;
      }
    }
    throw new IllegalStateException(
        cache() + " did not settle on a CDS archive:\n" + startRecord());
  }

  private String startRecord() throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(cache(), app + "-*")) {
      for (Path own : folders) {
        return Files.readString(own.resolve("start"));
      }
    } catch (NoSuchFileException e) {
      // Nothing has been launched yet.
    }
    return "";
  }

  /** The launcher's detached process is no child of ours, but names its jar, which is in here. */
  private void awaitBackground() throws InterruptedException {
    long start = System.nanoTime();
    while (ProcessHandle.allProcesses()
        .map(process -> process.info().commandLine().orElse(""))
        .anyMatch(line -> line.contains("-Dclassvault.background=true -jar " + folder + "/"))) {
      if (Trial.secondsSince(start) > BACKGROUND_SECONDS) {
        throw new IllegalStateException("the background process of " + folder + " did not end");
      }
      Thread.sleep(POLL_MILLIS);
    }
  }
}
