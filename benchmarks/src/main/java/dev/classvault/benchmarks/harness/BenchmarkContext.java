package dev.classvault.benchmarks.harness;

import dev.classvault.benchmarks.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The settings and the report for one benchmark group.
 *
 * @param folder the group's working folder, which starts empty and is kept afterwards
 */
public record BenchmarkContext(
    Path checkout, Path javaHome, Path folder, int runs, int shrink, Report report) {
  /** The number of runs for measurements of about a second, which are noisier. */
  public int manyRuns() {
    return 2 * runs - 1;
  }

  /** The number of runs for measurements that take tens of seconds. */
  public int fewRuns() {
    return (runs + 2) / 3;
  }

  /** A size, divided as {@code --shrink} asks. */
  public int scaled(int size) {
    return Math.max(1, size / shrink);
  }

  /** A jar that the build has fetched. */
  public Path input(String artifactId) {
    return checkout.resolve("benchmarks/target/inputs/" + artifactId + ".jar");
  }

  /** Any program, to be run in the group's folder. */
  public BenchmarkCommand command(Object... words) {
    return new BenchmarkCommand(folder, List.of(), Map.of()).with(words).env("JAVA_HOME", javaHome);
  }

  public BenchmarkCommand java(Object... arguments) {
    return command(javaHome.resolve("bin/java")).with(arguments);
  }

  public BenchmarkCommand classvault(String... jvmOptions) {
    return command(checkout.resolve("bin/classvault"))
        .env("CLASSVAULT_JAVA_OPTS", String.join(" ", jvmOptions));
  }
}
