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
 * Asks this process's Java whether it recognises options, without letting them take effect.
 *
 * <p>HotSpot parses its options in order, and exits at the first that it does not know, before it
 * loads an agent, reserves the heap or runs any code. So one that no JVM knows goes last, and the
 * error must be about that one.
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
    if (probed.isEmpty() || complaint(probed).contains(SENTINEL)) {
      return;
    }
    for (int count = 1; count <= probed.size(); count++) {
      String complaint = complaint(probed.subList(0, count));
      if (!complaint.contains(SENTINEL)) {
        throw Failure.usage(
            "Java %d does not accept the JVM option \"%s\", so no launch on it would start (%s)."
                .formatted(
                    Runtime.version().feature(),
                    probed.get(count - 1),
                    String.join(
                        " ", complaint.lines().filter(JvmOptionProbe::explains).limit(2).toList())),
            "Correct it or, if it is meant for another Java or system, give it as --unchecked-jvm-option.");
      }
    }
  }

  /** Every JVM takes the others, and their values may be secrets. */
  private static boolean needsProbe(String option) {
    return !option.startsWith("-D")
        && !option.startsWith("-Xloggc:")
        && !option.startsWith("-splash:")
        && !JvmFlags.addsAgent(option);
  }

  private static boolean explains(String line) {
    return !line.isBlank()
        && !line.startsWith("Error: Could not create")
        && !line.startsWith("Error: A fatal");
  }

  private static String complaint(List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>();
    options.forEach(option -> arguments.add(disarmed(option)));
    arguments.addAll(List.of(SENTINEL, "-version"));
    Process java = ToolJvm.command(arguments).redirectErrorStream(true).start();
    java.getOutputStream().close();
    try (InputStream output = java.getInputStream()) {
      return new String(output.readAllBytes(), Charset.defaultCharset());
    }
  }

  /** A log's file is opened and rotated as soon as its option is parsed, so none is named. */
  private static String disarmed(String option) {
    return option.replaceFirst("^(-Xlog:[^:]*):.*", "$1").replaceFirst("^-XX:\\+Log", "-XX:-Log");
  }
}
