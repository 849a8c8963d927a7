package dev.classvault.common.process;

import java.util.List;

/** The JVM options that expose protected classes. The packer and the launcher both refuse them. */
public final class JvmFlags {
  private static final List<String> DUMPING =
      List.of(
          "-XX:ArchiveClassesAtExit",
          "-XX:+AutoCreateSharedArchive",
          "-XX:+RecordDynamicDumpInfo",
          "-XX:AOTCacheOutput",
          "-XX:AOTMode=record",
          "-XX:AOTMode=create",
          "-XX:DumpLoadedClassList",
          "-XX:+DumpSharedSpaces",
          "-Xshare:dump",
          "-XX:CRaCCheckpointTo",
          "-Dcglib.debugLocation",
          "-Dnet.bytebuddy.dump",
          "-Djdk.invoke.MethodHandle.dump",
          "-Djdk.proxy.ProxyGenerator.saveGeneratedFiles",
          "-Djdk.internal.lambda.dumpProxyClasses",
          "-Djdk.invoke.LambdaMetafactory.dumpProxyClassFiles");

  private static final List<String> AGENTS =
      List.of(
          "-javaagent:",
          "-agentlib:",
          "-agentpath:",
          "-Xrun",
          "-XX:-DisableAttachMechanism",
          "-XX:+StartAttachListener");

  private JvmFlags() {}

  public static boolean dumpsClasses(String option) {
    return startsWithAny(option, DUMPING);
  }

  /** Whether it adds an agent or a debugger, or lets one attach later. */
  public static boolean addsAgent(String option) {
    return startsWithAny(option, AGENTS);
  }

  public static boolean startsWithAny(String option, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (option.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
