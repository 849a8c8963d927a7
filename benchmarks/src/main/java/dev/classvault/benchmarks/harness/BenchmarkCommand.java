package dev.classvault.benchmarks.harness;

import dev.classvault.common.process.ShellQuoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An immutable command line with its environment. It inherits no classvault, JVM or proxy
 * variables. Each distinct command is logged to {@code commands.txt}, so that it can be rerun by
 * hand.
 */
public record BenchmarkCommand(Path folder, List<String> words, Map<String, String> variables) {
  private static final Pattern NOT_INHERITED =
      Pattern.compile("CLASSVAULT_.*|.*JAVA.*_OPT(S|IONS)|CLASSPATH|(?i:.*_proxy)");

  /** Adds arguments, flattening lists. */
  public BenchmarkCommand with(Object... arguments) {
    Stream<?> added =
        Stream.of(arguments)
            .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word));
    return new BenchmarkCommand(
        folder, Stream.concat(words.stream(), added).map(Object::toString).toList(), variables);
  }

  public BenchmarkCommand env(String name, Object value) {
    Map<String, String> all = new TreeMap<>(variables);
    all.put(name, value.toString());
    return new BenchmarkCommand(folder, words, all);
  }

  /** Runs the command to completion, and throws unless it exits with 0. */
  public FinishedProcess run() throws IOException, InterruptedException {
    try (RunningProcess running = start()) {
      return running.finish();
    }
  }

  public RunningProcess start() throws IOException {
    note();
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().keySet().removeIf(NOT_INHERITED.asMatchPredicate());
    builder.environment().putAll(variables);
    Path logs = Files.createDirectories(folder.resolve("logs"));
    return new RunningProcess(builder, Files.createTempFile(logs, "", ".log"));
  }

  void note() throws IOException {
    Path notes = folder.resolve("commands.txt");
    if (Files.notExists(notes) || !Files.readAllLines(notes).contains(toString())) {
      Files.writeString(notes, this + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
  }

  /** As a line for a shell. */
  @Override
  public String toString() {
    return Stream.concat(
            variables.entrySet().stream()
                .map(set -> set.getKey() + "=" + ShellQuoting.quote(set.getValue())),
            words.stream().map(ShellQuoting::quote))
        .collect(Collectors.joining(" "));
  }
}
