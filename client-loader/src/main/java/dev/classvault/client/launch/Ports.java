package dev.classvault.client.launch;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.jvm.RunningJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The sockets on which a supervisor's JVM listens, and which belong to the application's. */
final class Ports {
  private Ports() {}

  /** Frees the ports of the JDK's management agent, as {@code jcmd ManagementAgent.stop} does. */
  static void closeJmx(RunningJvm jvm) {
    try {
      if (!jvm.startingWith(List.of("-Dcom.sun.management.")).isEmpty()) {
        JdkAccess.method("jdk.internal.agent.Agent", "stopRemoteManagementAgent").invoke(null);
      }
    } catch (ReflectiveOperationException e) {
      throw JdkAccess.unsupported("the JMX port cannot be passed to the application's JVM", e);
    }
  }

  /**
   * Whether this JVM listens on a TCP port: from /proc on Linux, and elsewhere only if it has a
   * debugger.
   */
  static boolean isListening(RunningJvm jvm) {
    try {
      Set<String> listening = new HashSet<>();
      for (File table : List.of(new File("/proc/self/net/tcp"), new File("/proc/self/net/tcp6"))) {
        for (String line :
            table.exists() ? Files.readAllLines(table.toPath()) : List.<String>of()) {
          String[] columns = line.strip().split(" +", -1);
          if (columns[3].equals("0A")) {
            listening.add("socket:[" + columns[9] + "]");
          }
        }
      }
      for (File descriptor : AppCache.list(new File("/proc/self/fd"))) {
        if (descriptor.exists()
            && listening.contains(Files.readSymbolicLink(descriptor.toPath()).toString())) {
          return true;
        }
      }
    } catch (IOException e) {
      // The options are all that is left to go by.
    }
    return !jvm.startingWith(List.of("-agentlib:jdwp", "-Xrunjdwp")).isEmpty();
  }

  /**
   * Lets {@code jcmd} reach the child under this process's id, which is the one that a service
   * manager knows.
   */
  static void redirectAttach(Process child) {
    long pid = ProcessHandle.current().pid();
    File socket = new File("/tmp/.java_pid" + pid);
    // This file tells the tools that the supervisor's JVM refuses to be attached to.
    new File("/tmp/hsperfdata_" + System.getProperty("user.name") + "/" + pid).delete();
    try {
      socket.delete();
      Files.createSymbolicLink(socket.toPath(), Path.of(".java_pid" + child.pid()));
      socket.deleteOnExit();
    } catch (IOException e) {
      // The child's own id still works.
    }
  }
}
