package dev.classvault.tool.pack;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.JvmFlags;
import dev.classvault.tool.work.ToolJvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that this Java installation recognises JVM options, without letting them take effect.
 *
 * <p>HotSpot parses options in order and exits at the first unknown one, before it loads an agent,
 * reserves the heap or runs any code. The probe therefore appends an invalid sentinel option, and
 * expects the error to name that one.
 */
final class JvmOptionProbe {
  private static final String SENTINEL = "-Xclassvault-end-of-options";

  private JvmOptionProbe() {}

  static void refuseUnrecognised(List<String> options) throws IOException {
    // OpenJ9 reports an unknown option only after it has acted on the others.
    if (options.contains("-XX:+IgnoreUnrecognizedVMOptions")
        || System.getProperty("java.vm.name", "").contains("OpenJ9")) {
      return;
    }
    List<String> probed = options.stream().filter(JvmOptionProbe::needsProbe).toList();
    if (probed.isEmpty() || errorOutput(probed).contains(SENTINEL)) {
      return;
    }
    for (int count = 1; count <= probed.size(); count++) {
      String errorOutput = errorOutput(probed.subList(0, count));
      if (!errorOutput.contains(SENTINEL)) {
        throw Failure.usage(
            "Java %d does not accept the JVM option \"%s\", so no launch on it would start (%s)."
                .formatted(
                    Runtime.version().feature(),
                    probed.get(count - 1),
                    String.join(
                        " ",
                        errorOutput
                            .lines()
                            .filter(JvmOptionProbe::isInformative)
                            .limit(2)
                            .toList())),
            "Correct it or, if it is meant for another Java or system, give it as --unchecked-jvm-option.");
      }
    }
  }

  /**
   * False for options that every JVM accepts. Their values may be secrets, which must not reach a
   * command line.
   */
  private static boolean needsProbe(String option) {
    return !option.startsWith("-D")
        && !option.startsWith("-Xloggc:")
        && !option.startsWith("-splash:")
        && !JvmFlags.addsAgent(option);
  }

  private static boolean isInformative(String line) {
    return !line.isBlank()
        && !line.startsWith("Error: Could not create")
        && !line.startsWith("Error: A fatal");
  }

  private static String errorOutput(List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>();
    options.forEach(option -> arguments.add(withoutLogFiles(option)));
    arguments.addAll(List.of(SENTINEL, "-version"));
    Process java = ToolJvm.command(arguments).redirectErrorStream(true).start();
    java.getOutputStream().close();
    try (InputStream output = java.getInputStream()) {
      return new String(output.readAllBytes(), Charset.defaultCharset());
    }
  }

  /** Removes log files from an option, since HotSpot opens and rotates them while parsing. */
  private static String withoutLogFiles(String option) {
    return option.replaceFirst("^(-Xlog:[^:]*):.*", "$1").replaceFirst("^-XX:\\+Log", "-XX:-Log");
  }
}
