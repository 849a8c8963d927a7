package dev.classvault.junit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes a process to start. It inherits no classvault, proxy or JVM option variables, and has
 * background downloads turned off.
 */
public final class Command {
  private static final Pattern NOT_INHERITED =
      Pattern.compile("(?i)CLASSVAULT_.*|.*_PROXY|JAVA_OPTS|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS");

  private final ClassvaultExtension vault;
  private final Function<Command, ProcessBuilder> program;
  private final List<String> arguments = new ArrayList<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private final Map<String, String> environment =
      new HashMap<>(Map.of("CLASSVAULT_BACKGROUND", "off"));
  private Path javaHome = defaultJavaHome();
  private @Nullable Path directory;
  private String stdin = "";
  private Duration timeout = Duration.ofMinutes(2);

  Command(ClassvaultExtension vault, Function<Command, ProcessBuilder> program) {
    this.vault = vault;
    this.program = program;
  }

  /** The system property {@code test.java.home}, or else this JVM's home. */
  public static Path defaultJavaHome() {
    String chosen = System.getProperty("test.java.home", "");
    return Path.of(chosen.isEmpty() ? System.getProperty("java.home") : chosen);
  }

  public Command args(String... added) {
    arguments.addAll(List.of(added));
    return this;
  }

  /** Options that a customer would give: in JAVA_OPTS for a script, or else before {@code -jar}. */
  public Command jvmOptions(String... added) {
    jvmOptions.addAll(List.of(added));
    return this;
  }

  public Command env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Command withoutEnv(String name) {
    environment.remove(name);
    return this;
  }

  public Command javaHome(Path home) {
    javaHome = home;
    return this;
  }

  public Command directory(Path folder) {
    directory = folder;
    return this;
  }

  /** The text to write to the process's stdin, as UTF-8. */
  public Command stdin(String text) {
    stdin = text;
    return this;
  }

  /** How long any one wait may take before the test fails: two minutes by default. */
  public Command timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Runs the process to its end. Its stdin ends after the given text. */
  public Outcome run() throws IOException {
    Path folder = vault.newFolder();
    Path input = Files.writeString(folder.resolve("stdin"), stdin);
    return start(processBuilder().redirectInput(input.toFile()), folder).await();
  }

  /** Starts the process. Its stdin stays open, for {@link Running#send}. */
  public Running start() throws IOException {
    Running running = start(processBuilder(), vault.newFolder());
    if (!stdin.isEmpty()) {
      running.send(stdin);
    }
    return running;
  }

  private Running start(ProcessBuilder builder, Path folder) throws IOException {
    return vault.closeLater(new Running(builder, folder, timeout));
  }

  /** The configured builder, for a test that manages the process itself. */
  public ProcessBuilder processBuilder() {
    ProcessBuilder builder = program.apply(this);
    builder.command().addAll(arguments);
    builder.environment().put("JAVA_HOME", javaHome.toString());
    builder.environment().putAll(environment);
    return builder.directory(directory == null ? null : directory.toFile());
  }

  ProcessBuilder javaProgram() {
    ProcessBuilder builder = clean(javaHome.resolve("bin").resolve("java"));
    builder.command().addAll(jvmOptions);
    return builder;
  }

  ProcessBuilder scriptProgram(Path script) {
    ProcessBuilder builder = clean(script);
    if (!jvmOptions.isEmpty()) {
      builder.environment().put("JAVA_OPTS", String.join(" ", jvmOptions));
    }
    return builder;
  }

  private static ProcessBuilder clean(Path program) {
    ProcessBuilder builder = new ProcessBuilder(program.toString());
    builder.environment().keySet().removeIf(NOT_INHERITED.asMatchPredicate());
    return builder;
  }
}
