package dev.classvault.client.launch;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.JvmFlags;
import dev.classvault.common.process.OpenJ9;
import dev.classvault.proto.release.ReleaseManifest;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Refuses or turns off the JVM options that would put protected classes on disk by accident. */
final class OptionGuard {
  private static final List<String> HEAP_DUMPS =
      List.of("HeapDumpOnOutOfMemoryError", "HeapDumpBeforeFullGC", "HeapDumpAfterFullGC");

  /** The JVM lists the options of a -XX:Flags file without this prefix. */
  private static final String FLAG = "-XX:";

  private OptionGuard() {}

  /** Throws if no class of the release may be defined in this JVM. */
  static void check(RunningJvm jvm, ReleaseManifest manifest) {
    check(jvm.customerOptions(), manifest.allowAgents(), OpenJ9.isRunning());
    // The packer cannot know that a release will run here, where more options are unsafe.
    if (OpenJ9.isRunning()) {
      check(manifest.jvmOptions(), manifest.allowAgents(), true);
    }
  }

  static void check(List<String> options, boolean allowAgents, boolean openJ9) {
    for (String option : options) {
      if (JvmFlags.dumpsClasses(option)
          || JvmFlags.dumpsClasses(FLAG + option)
          || (openJ9
              && (OpenJ9.sharesClasses(option) || (OpenJ9.addsDump(option) && !allowAgents)))) {
        throw Failure.setUp(
            "the JVM option " + name(option) + " would write protected classes to disk.",
            "Remove it from the command, JAVA_OPTS, JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS.");
      } else if (!allowAgents
          && (JvmFlags.addsAgent(option) || (openJ9 && OpenJ9.allowsAttach(option)))) {
        throw Failure.setUp(
            "this release runs with no agent or debugger, and the JVM option "
                + name(option)
                + " lets one in.",
            "Remove the option, or ask the publisher to pack with --allow-agents.");
      }
    }
  }

  /** Only the name: an option's value may be a secret. */
  private static String name(String option) {
    return option.split(option.startsWith("-XX") || option.startsWith("-D") ? "=" : "[:=]", 2)[0];
  }

  /**
   * A heap dump holds decrypted classes. The options are too common to refuse, so they are turned
   * off.
   */
  static void disableHeapDumps(RunningJvm jvm, ReleaseManifest manifest) {
    // OpenJ9 cannot change these flags while it runs, so there the check refuses them.
    if (manifest.allowAgents() || OpenJ9.isRunning()) {
      return;
    }
    for (String flag : HEAP_DUMPS) {
      if (!jvm.startingWith(List.of(FLAG + "+" + flag, "+" + flag)).isEmpty()) {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .setVMOption(flag, "false");
        System.err.println(
            "classvault: -XX:+"
                + flag
                + " is off, since a heap dump would hold protected classes.");
      }
    }
  }
}
