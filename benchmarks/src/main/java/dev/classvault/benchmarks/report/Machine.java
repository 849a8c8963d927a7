package dev.classvault.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hardware and the JDK, as Linux and the JDK's release file give them. */
public final class Machine {
  private Machine() {}

  public static String describe(Path javaHome) throws IOException {
    Path release = javaHome.resolve("release");
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GiB of memory, %s %s; JDK %s (%s).",
        Runtime.getRuntime().availableProcessors(),
        field(Path.of("/proc/cpuinfo"), "model name"),
        Double.parseDouble(field(Path.of("/proc/meminfo"), "MemTotal").replace("kB", ""))
            / (1 << 20),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        field(release, "JAVA_VERSION"),
        field(release, "IMPLEMENTOR"));
  }

  private static String field(Path file, String name) throws IOException {
    Matcher line =
        Pattern.compile("(?m)^" + name + "\\s*[:=]\\s*\"?([^\"\n]*)")
            .matcher(Files.readString(file));
    return line.find() ? line.group(1) : "unknown";
  }
}
