package dev.classvault.benchmarks.workload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.FinishedProcess;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.programs.Hello;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program that does one job and exits.
 *
 * @param product the file that the job writes; null if it only prints
 * @param expected a text in that file, or in what it prints
 */
public record ToolWorkload(
    String app, Path jar, List<String> arguments, @Nullable String product, String expected) {
  public static ToolWorkload hello(BenchmarkContext bench) throws IOException {
    return new ToolWorkload("hello", Jars.of(bench, Hello.class), List.of(), null, Hello.GREETING);
  }

  public static ToolWorkload openApiGenerator(BenchmarkContext bench) throws IOException {
    return new ToolWorkload(
        "openapi-generator",
        bench.input("openapi-generator-cli"),
        List.of("generate", "-g", "markdown", "-i", source(bench, "teas.yaml"), "-o", "markdown"),
        "markdown/Apis/DefaultApi.md",
        "listTeas");
  }

  public static ToolWorkload groovy(BenchmarkContext bench) throws IOException {
    return new ToolWorkload(
        "groovy",
        bench.input("groovy"),
        List.of(source(bench, "squares.groovy")),
        null,
        "sum 338350");
  }

  public static ToolWorkload ecj(BenchmarkContext bench) {
    Path source = bench.checkout().resolve("examples/hello/src/main/java/com/example/hello");
    return new ToolWorkload(
        "ecj",
        bench.input("ecj"),
        List.of(
            "-17",
            "-proc:none",
            "-d",
            "compiled",
            source.resolve("Hello.java").toString(),
            source.resolve("Greeter.java").toString()),
        "compiled/com/example/hello/Hello.class",
        "java/util/ServiceLoader");
  }

  private static String source(BenchmarkContext bench, String name) throws IOException {
    try (InputStream in = requireNonNull(ToolWorkload.class.getResourceAsStream(name))) {
      Files.copy(in, bench.folder().resolve(name));
    }
    return name;
  }

  public String mainClass() throws IOException {
    return Jars.mainClass(jar);
  }

  /**
   * A trial that runs the job through this command, which may be {@code java -jar} or a launcher.
   */
  public Trial by(BenchmarkCommand start) {
    BenchmarkCommand command = start.with(arguments);
    if (product == null) {
      return () -> command.run().expect(expected).seconds();
    }
    Path file = start.folder().resolve(product);
    return () -> {
      Files.deleteIfExists(file);
      double seconds = command.run().seconds();
      FinishedProcess.require(expected, Files.readString(file, ISO_8859_1));
      return seconds;
    };
  }
}
