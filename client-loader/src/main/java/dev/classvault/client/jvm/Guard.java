package dev.classvault.client.jvm;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.release.JvmFlags;
import dev.classvault.proto.release.ReleaseManifest;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Closes the ways in which a JVM's options would put protected classes on disk by accident. */
public final class Guard {
  private static final List<String> HEAP_DUMPS =
      List.of("HeapDumpOnOutOfMemoryError", "HeapDumpBeforeFullGC", "HeapDumpAfterFullGC");

  private Guard() {}

  /** Throws if no class of the release may be defined in this JVM. */
  public static void check(RunningJvm jvm, ReleaseManifest manifest) {
    for (String option : jvm.users()) {

      // Only the name: an option's value may be a secret.
      String name =
          option.split(option.startsWith("-XX") || option.startsWith("-D") ? "=" : "[:=]", 2)[0];
      // The JVM lists the options of a -XX:Flags file without their prefix.
      if (JvmFlags.dumpsClasses(option) || JvmFlags.dumpsClasses("-XX:" + option)) {
        throw Failure.setUp(
            "the JVM option " + name + " would write protected classes to disk.",
            "Remove it from the command, JAVA_OPTS, JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS.");
      } else if (JvmFlags.addsAgent(option) && !manifest.allowAgents()) {
        throw Failure.setUp(
            "this release runs with no agent or debugger, and the JVM option "
                + name
                + " lets one in.",
            "Remove the option, or ask the publisher to pack with --allow-agents.");
      }
    }
  }

  /** A heap dump holds decrypted classes. The options are too common to refuse, so they go off. */
  public static void disarm(RunningJvm jvm, ReleaseManifest manifest) {
    for (String flag : HEAP_DUMPS) {
      if (!manifest.allowAgents() && !jvm.startingWith(List.of("-XX:+" + flag)).isEmpty()) {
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
