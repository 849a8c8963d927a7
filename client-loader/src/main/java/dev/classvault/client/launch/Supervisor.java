package dev.classvault.client.launch;

import dev.classvault.client.admission.Installation;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.StartRecord;
import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.ChildProcess;
import dev.classvault.proto.license.LicenseFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs the launcher again in a second JVM, for options that a running one cannot take on, and ends
 * this process as that one ends.
 */
final class Supervisor {
  /** A file that the JVM deletes once it has started. Whoever finds it left drops the record. */
  private static final String START_MARKER = "classvault.start-marker";

  /** Says that a supervisor has guessed this JVM's options, and will correct them if asked. */
  private static final String GUESSED = "classvault.guessed";

  private static final String OPTION_FILE = "classvault.option-file";

  /**
   * The exit code of a JVM that rejects its options. With the marker in place, it asks for a retry.
   */
  private static final int WRONG_OPTIONS = 1;

  private final Installation installation;
  private final RunningJvm jvm;
  private final String[] arguments;
  private final @Nullable File marker;
  private final boolean guessed;

  /**
   * Confirms that this JVM has started, by deleting the files that a start script or a supervisor
   * left for it.
   */
  Supervisor(Installation installation, RunningJvm jvm, String[] arguments) {
    this.installation = installation;
    this.jvm = jvm;
    this.arguments = arguments;
    marker = deleteFileNamedBy(START_MARKER);
    deleteFileNamedBy(OPTION_FILE);
    guessed = System.clearProperty(GUESSED) != null;
    System.clearProperty(RunningJvm.MARKER);
  }

  private static @Nullable File deleteFileNamedBy(String property) {
    String path = System.clearProperty(property);
    return path != null && new File(path).delete() ? new File(path) : null;
  }

  /**
   * Does what the start script does: starts a JVM with the last launch's options, before any
   * license check. Returns only if they have turned out wrong, or the cache cannot be written.
   */
  void tryRecordedOptions() {
    AppCache cache = installation.cache();
    StartRecord record = installation.startRecord();
    List<String> options = record.read();
    if (options == null || (jvm.cdsLayout().isEmpty() && JvmOptions.includesArchive(options))) {
      options = JvmOptions.BASE.arguments(null);
    }
    File newMarker = cache.temporaryBeside(cache.file("start"));
    if (create(newMarker)) {
      Ports.closeJmx(jvm);
      int exitCode = run(options, List.of("-D" + START_MARKER + "=" + newMarker, "-D" + GUESSED));
      boolean failed = newMarker.delete();
      if (failed) {
        record.delete();
      }
      if (!failed || exitCode != WRONG_OPTIONS) {
        throw Reporter.exit(exitCode);
      }
    }
  }

  private static boolean create(File file) {
    try {
      return file.createNewFile();
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * Has the release run in a JVM with these options. If this JVM has a supervisor, that one starts
   * it, unless the marker cannot be written.
   */
  Error relaunch(JvmOptions needed) {
    if (guessed && marker != null && create(marker)) {
      return Reporter.exit(WRONG_OPTIONS);
    }
    Ports.closeJmx(jvm);
    if (jvm.hasAgent() && Ports.isListening(jvm)) {
      throw Failure.setUp(
          "this JVM holds the port of an agent or a debugger, so the launcher cannot replace it with one that has the application's options.",
          "Use the start script, or give java these options too: "
              + String.join(" ", LateOptions.unsupported(jvm, needed))
              + ".");
    }
    return Reporter.exit(run(needed.arguments(null), List.of()));
  }

  private int run(List<String> options, List<String> properties) {
    Reporter.keepLoggingOff();
    List<String> command = new ArrayList<>(options);
    boolean attachable = options.contains(JvmOptions.ALLOW_ATTACH);
    command.addAll(1, attachable ? List.of("-XX:+StartAttachListener") : List.of());
    command.addAll(1, properties);
    command.add(0, RunningJvm.java().getPath());
    ProcessBuilder builder = new ProcessBuilder(command);
    if (LicenseFile.isText(installation.licenseVariable())) {
      builder.environment().put(LicenseFile.VARIABLE, installation.licenseVariable());
    }
    try {
      addCustomerOptions(command);
      Collections.addAll(command, "-jar", installation.jar().getPath());
      Collections.addAll(command, arguments);
      return ChildProcess.run(
          builder,
          prepared -> {
            Process child = ChildJvm.start(prepared);
            if (attachable) {
              Ports.redirectAttach(child);
            }
            return child;
          });
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot start Java: " + e.getMessage() + ".",
          "Check that this Java is installed whole, and that the cache or the temporary folder is writable.");
    }
  }

  /**
   * Leaves out those that the child takes from the environment. Unless all the others are on this
   * process's command line already, they may hold a secret, and go through a private file.
   */
  private void addCustomerOptions(List<String> command) throws IOException {
    List<String> options = new ArrayList<>(jvm.customerOptions());
    // Options from a -XX:Flags file are listed without their dash, and are read again from it.
    options.removeIf(
        option -> !option.startsWith("-") || option.startsWith("-D" + OPTION_FILE + "="));
    for (String variable : ChildJvm.OPTION_VARIABLES) {
      splitOptions(System.getenv().getOrDefault(variable, "")).forEach(options::remove);
    }
    // On macOS the java command takes this option itself, and notes it in a variable.
    if (System.getenv("JAVA_STARTED_ON_FIRST_THREAD_" + ProcessHandle.current().pid()) != null) {
      command.add("-XstartOnFirstThread");
    }
    if (options.isEmpty()
        || List.of(ProcessHandle.current().info().arguments().orElse(new String[0]))
            .containsAll(options)) {
      command.addAll(options);
      return;
    }
    AppCache cache = installation.cache();
    File file = cache.temporaryBeside(cache.file("options"));
    if (!cache.write(file, optionFile(options, file))) {
      file = Files.createTempFile("classvault", null).toFile();
      Files.write(file.toPath(), optionFile(options, file));
    }
    file.deleteOnExit();
    command.add("@" + file);
  }

  private static byte[] optionFile(List<String> options, File file) {
    StringBuilder text = new StringBuilder(quoted("-D" + OPTION_FILE + "=" + file));
    options.forEach(option -> text.append(quoted(option)));
    return ChildJvm.encode(text.toString());
  }

  private static String quoted(String option) {
    String escaped = option.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + "\"\n";
  }

  /** Splits at white space outside quotes, as a JVM splits {@code JAVA_TOOL_OPTIONS}. */
  static List<String> splitOptions(String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    return Pattern.compile("(?:[^\\s\"']|\"[^\"]*\"|'[^']*')++")
        .matcher(text)
        .results()
        .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"))
        .toList();
  }
}
