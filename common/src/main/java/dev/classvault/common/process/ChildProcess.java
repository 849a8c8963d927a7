package dev.classvault.common.process;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a launcher in another process as if it were this one. */
public final class ChildProcess {
  /** The variable that gives a child its parent's process id. */
  public static final String PARENT = "CLASSVAULT_PARENT";

  private static final int KILLED = 137;

  /** {@link ProcessBuilder#start}, or that and more. */
  public interface Starter {
    Process start(ProcessBuilder builder) throws IOException;
  }

  private ChildProcess() {}

  /** Shares this process's streams, passes signals on, and returns the child's exit code. */
  public static int run(ProcessBuilder builder, Starter starter) throws IOException {
    builder.environment().put(PARENT, Long.toString(ProcessHandle.current().pid()));
    builder.command(withReachableDescriptors(builder.command())).inheritIO();
    try (SignalForwarder signals = new SignalForwarder()) {
      Process child = signals.start(builder, starter);
      while (true) {
        try {
          return child.waitFor();
        } catch (InterruptedException e) {
          child.destroy();
        }
      }
    }
  }

  /**
   * On the main thread of a child of {@link #run}: ends this process once its parent has been
   * killed, even if that was before this call.
   *
   * @param parent the value of {@link #PARENT}, if that is set
   */
  public static void followParent(@Nullable String parent) {
    if (parent != null) {
      // Outside the application's thread group, as all of a launcher's threads are.
      ThreadGroup system = Thread.currentThread().getThreadGroup().getParent();
      Thread watch = new Thread(system, new ParentWatch(parent), "classvault-parent", 0, false);
      watch.setDaemon(true);
      watch.start();
    }
  }

  private record ParentWatch(String parent) implements Runnable {
    @Override
    public void run() {
      while (isAncestor()) {
        // An interrupt that stayed set would end every pause at once.
        Thread.interrupted();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
      Runtime.getRuntime().halt(KILLED);
    }

    /**
     * A script that wraps java may stand between. The children of a killed process are adopted at
     * once.
     */
    private boolean isAncestor() {
      ProcessHandle process = ProcessHandle.current();
      while (process != null && !parent.equals(Long.toString(process.pid()))) {
        process = process.parent().orElse(null);
      }
      return process != null;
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
