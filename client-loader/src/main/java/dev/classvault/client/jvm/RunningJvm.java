package dev.classvault.client.jvm;

import dev.classvault.client.launch.JvmOptions;
import dev.classvault.client.boot.SystemLoader;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.JvmFlags;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How this JVM was started.
 *
 * @param own the options that a launcher chose
 * @param users all others, those from the environment included
 */
public record RunningJvm(List<String> own, List<String> users) {
  static final String ARCHIVE = "-XX:SharedArchiveFile=";

  /** Each JVM reads these for itself. */
  static final List<String> OPTION_VARIABLES =
      List.of(
          "JAVA_TOOL_OPTIONS",
          "JDK_JAVA_OPTIONS",
          "_JAVA_OPTIONS",
          "OPENJ9_JAVA_OPTIONS",
          "IBM_JAVA_OPTIONS");

  private static final String END = "-D" + JvmOptions.MARKER + "=";

  public static RunningJvm inspect() {
    if (ModuleLayer.boot().findModule("java.management").isEmpty()) {
      throw Failure.setUp("this Java lacks the module java.management.", "Use a Java that has it.");
    }
    return split(ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  /** A command line without the options that a launcher chose. */
  public static List<String> withoutOwnOptions(List<String> command) {
    return split(command).users();
  }

  private static RunningJvm split(List<String> options) {
    List<String> own = new ArrayList<>();
    List<String> users = new ArrayList<>();
    boolean inside = false;
    for (String option : options) {
      boolean marker = option.startsWith(END);
      (inside || marker ? own : users).add(option);
      inside = marker ? option.equals(JvmOptions.BEGIN) : inside;
    }
    return new RunningJvm(own, users);
  }

  /** Whether a start script or another launcher chose this JVM's options. */
  public static boolean hasOwnOptions() {
    return ClassLoader.getSystemClassLoader() instanceof SystemLoader;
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

  public boolean satisfies(JvmOptions options) {
    return own.contains(END + options.fingerprint());
  }

  /** The CDS archive that a launcher named, whether or not the JVM could use it. */
  public @Nullable File archive() {
    for (String option : own) {
      if (option.startsWith(ARCHIVE)) {
        return new File(option.substring(ARCHIVE.length()));
      }
    }
    return null;
  }

  /** The options that start with any of these, in the order in which they took effect. */
  public List<String> startingWith(List<String> prefixes) {
    List<String> found = new ArrayList<>();
    for (List<String> options : List.of(own, users)) {
      for (String option : options) {
        if (JvmFlags.startsWithAny(option, prefixes)) {
          found.add(option);
        }
      }
    }
    return found;
  }

  /** Whether an option has opened a port, which a second JVM would then find taken. */
  public boolean holdsPort() {
    return !startingWith(
            List.of("-agentlib:jdwp", "-Xrunjdwp", "-Dcom.sun.management.jmxremote.port="))
        .isEmpty();
  }

  /** Whether it runs an agent, which may hold a port too. */
  public boolean hasAgent() {
    return !startingWith(JvmFlags.AGENTS).isEmpty();
  }

  /** The user's options for another JVM, less those that it will take from the environment. */
  List<String> usersForChild() {
    List<String> options = new ArrayList<>(users);
    for (String variable : OPTION_VARIABLES) {
      String value = System.getenv(variable);
      if (value != null) {
        Matcher words = Pattern.compile("(?:[^\\s\"']|\"[^\"]*\"|'[^']*')+").matcher(value);
        while (words.find()) {
          options.remove(words.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
        }
      }
    }
    return options;
  }
}
