package dev.classvault.common.process;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Runs a launcher in another process as if it were this one. */
public final class ChildProcess {
  private static final String PARENT = "CLASSVAULT_PARENT";
  private static final int KILLED = 137;

  private ChildProcess() {}

  /** Shares this process's streams, passes signals on, and returns the child's exit code. */
  public static int run(ProcessBuilder builder) throws IOException {
    return await(start(builder));
  }

  /** The first half of {@link #run}. */
  public static Process start(ProcessBuilder builder) throws IOException {
    builder.environment().put(PARENT, Long.toString(ProcessHandle.current().pid()));
    builder.command(withReachableDescriptors(builder.command()));
    return Signals.startForwarding(builder.inheritIO());
  }

  /** The second half of {@link #run}. */
  public static int await(Process child) {
    while (true) {
      try {
        return child.waitFor();
      } catch (InterruptedException e) {
        child.destroy();
      }
    }
  }

  /**
   * On the main thread of a child of {@link #run}: ends this process when the parent is killed, so
   * none is orphaned.
   */
  public static void followParent() {
    String expected = System.getenv(PARENT);
    if (expected != null) {
      // Outside the application's thread group, as all of a launcher's threads are.
      ThreadGroup system = Thread.currentThread().getThreadGroup().getParent();
      Thread watch = new Thread(system, new ParentWatch(expected), "classvault-parent", 0, false);
      watch.setDaemon(true);
      watch.start();
    }
  }

  /** The variable names the parent's pid, and the application's own children inherit it. */
  private record ParentWatch(String expected) implements Runnable {
    @Override
    public void run() {
      ProcessHandle parent = ProcessHandle.current().parent().orElse(null);
      if (parent == null || !expected.equals(Long.toString(parent.pid()))) {
        return;
      }
      // A killed parent that is not yet reaped still counts as alive, but its children are adopted.
      while (parent.isAlive() && parent.equals(ProcessHandle.current().parent().orElse(null))) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
      Runtime.getRuntime().halt(KILLED);
    }
  }

  /**
   * A child inherits three descriptors only, but on Linux can open the others, as of {@code
   * <(command)}.
   */
  private static List<String> withReachableDescriptors(List<String> command) {
    String own = "/proc/" + ProcessHandle.current().pid() + "/fd/";
    List<String> reachable = new ArrayList<>();
    for (String word : command) {
      boolean rewrite = word.contains("/fd/") && new File(own).isDirectory();
      reachable.add(
          rewrite
              ? word.replaceFirst(
                  "(^|[=@])/(?:dev|proc/self)/fd/([3-9]|\\d\\d+)$", "$1" + own + "$2")
              : word);
    }
    return reachable;
  }
}
