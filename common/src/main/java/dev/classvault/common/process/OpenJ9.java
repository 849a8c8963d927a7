package dev.classvault.common.process;

import java.util.List;
import java.util.Locale;

/** The guards for Eclipse OpenJ9, which ignores HotSpot's options. They follow its user guide. */
public final class OpenJ9 {
  private static final String ATTACH = "-Dcom.ibm.tools.attach.enable=";
  private static final String SHARE = "-Xshareclasses";
  private static final String DUMP = "-Xdump:";

  /** The dump agents whose files hold the process's memory, its heap, or compiled methods. */
  private static final List<String> EXPOSING_AGENTS = List.of("system", "heap", "jit");

  private OpenJ9() {}

  public static boolean isRunning() {
    return System.getProperty("java.vm.name", "").contains("OpenJ9");
  }

  /** The options that turn off its shared class cache, its dumps and the Attach API. */
  public static List<String> guards(boolean allowAgents) {
    List<String> all =
        List.of(
            SHARE + ":none",
            DUMP + "system:none",
            DUMP + "jit:none",
            DUMP + "heap:none",
            ATTACH + "no");
    return allowAgents ? all.subList(0, 3) : all;
  }

  /** Whether the option lets it store an application's classes in its shared class cache. */
  public static boolean sharesClasses(String option) {
    if (!option.startsWith(SHARE)) {
      return option.equals("-XX:+ShareOrphans");
    }
    List<String> parameters = List.of(option.toLowerCase(Locale.ROOT).split("[:,]", 0));
    return !parameters.contains("none")
        && !parameters.contains("readonly")
        && !parameters.contains("bootclassesonly");
  }

  /** Whether the option turns the Attach API on again. */
  public static boolean allowsAttach(String option) {
    return option.startsWith(ATTACH) && !option.equalsIgnoreCase(ATTACH + "no");
  }

  /** Whether the option adds a dump agent that would write protected classes to disk. */
  public static boolean addsDump(String option) {
    if (!option.startsWith(DUMP)) {
      return option.startsWith("-XX:+HeapDumpOnOutOfMemory");
    }
    String[] parts = option.split(":", 3);
    if (parts.length == 3 && (parts[2].startsWith("none") || parts[2].startsWith("defaults"))) {
      return false;
    }
    for (String agent : parts[1].split("\\+", 0)) {
      if (EXPOSING_AGENTS.contains(agent)) {
        return true;
      }
    }
    return false;
  }
}
