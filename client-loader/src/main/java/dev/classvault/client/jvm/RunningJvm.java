package dev.classvault.client.jvm;

import dev.classvault.common.process.JvmFlags;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How this JVM was started.
 *
 * @param launcherOptions the options that a start script or another launcher chose
 * @param customerOptions all others, those from the environment included
 * @param properties the system properties before any code of the application ran
 */
public record RunningJvm(
    List<String> launcherOptions, List<String> customerOptions, Map<String, String> properties) {
  /** Set twice, before and after the launcher's options, to tell them from the customer's. */
  public static final String MARKER = "classvault.options";

  public static final String MARKER_OPTION = "-D" + MARKER + "=";
  public static final String FIRST_OPTION = MARKER_OPTION + "begin";
  public static final String ARCHIVE_OPTION = "-XX:SharedArchiveFile=";

  private static final List<String> CDS_LAYOUT_OPTIONS =
      List.of(
          "-XX:+UseCompactObjectHeaders",
          "-XX:-UseCompressedClassPointers",
          "-XX:ObjectAlignmentInBytes");
  private static final List<String> CDS_CONFLICTS =
      List.of(
          "-Xshare:off",
          "-XX:SharedArchiveFile",
          "-XX:AOT",
          "--patch-module",
          "--limit-modules",
          "--upgrade-module-path",
          "-Xbootclasspath");

  /** The management API gives the same options, but takes a cold JVM many times as long. */
  public static RunningJvm current() {
    Map<String, String> properties = new HashMap<>();
    System.getProperties()
        .forEach((name, value) -> properties.put(name.toString(), value.toString()));
    try {
      Object options = JdkAccess.method("jdk.internal.misc.VM", "getRuntimeArguments").invoke(null);
      return of(options == null ? List.of() : List.of((String[]) options), properties);
    } catch (ReflectiveOperationException e) {
      throw JdkAccess.unsupported("the JVM's options cannot be read", e);
    }
  }

  public static RunningJvm of(List<String> options, Map<String, String> properties) {
    RunningJvm jvm = new RunningJvm(new ArrayList<>(), new ArrayList<>(), properties);
    boolean inside = false;
    for (String option : options) {
      boolean marker = option.startsWith(MARKER_OPTION);
      (inside || marker ? jvm.launcherOptions : jvm.customerOptions).add(option);
      inside = marker ? option.equals(FIRST_OPTION) : inside;
    }
    return jvm;
  }

  public static File java() {
    return new File(System.getProperty("java.home"), "bin/java");
  }

  /** Differs between any two builds of Java, also for one that is upgraded in place. */
  public static String identity() {
    File modules = new File(System.getProperty("java.home"), "lib/modules");
    return modules + " " + modules.lastModified() + " " + System.getProperty("java.vm.version");
  }

  public static boolean supportsSecurityManager() {
    return Runtime.version().feature() < 24;
  }

  /** The options that start with any of these, in the order in which they took effect. */
  public List<String> startingWith(List<String> prefixes) {
    List<String> all = new ArrayList<>(launcherOptions);
    all.addAll(customerOptions);
    return startingWith(all, prefixes);
  }

  private static List<String> startingWith(List<String> options, List<String> prefixes) {
    List<String> found = new ArrayList<>(options);
    found.removeIf(option -> !JvmFlags.startsWithAny(option, prefixes));
    return found;
  }

  /** Whether the customer has given it an agent or a debugger. */
  public boolean hasAgent() {
    return !startingWith(
            customerOptions, List.of("-javaagent:", "-agentlib:", "-agentpath:", "-Xrun"))
        .isEmpty();
  }

  /** The launcher's CDS archive, if this JVM was given one, whether or not it could map it. */
  public @Nullable File archive() {
    List<String> options = startingWith(launcherOptions, List.of(ARCHIVE_OPTION));
    return options.isEmpty() ? null : new File(options.get(0).substring(ARCHIVE_OPTION.length()));
  }

  public boolean hasMappedArchive() {
    return archive() != null && properties.getOrDefault("java.vm.info", "").contains("sharing");
  }

  /** The options that a CDS archive for this JVM must be made with. Empty if it can take none. */
  public List<String> cdsLayout() {
    List<String> layout = new ArrayList<>();
    int conflicts = startingWith(CDS_CONFLICTS).size() - (archive() == null ? 0 : 1);
    if (conflicts == 0) {
      boolean compressed = properties.containsKey("java.vm.compressedOopsMode");
      layout.add(compressed ? "-XX:+UseCompressedOops" : "-XX:-UseCompressedOops");
      layout.addAll(startingWith(CDS_LAYOUT_OPTIONS));
    }
    return layout;
  }
}
