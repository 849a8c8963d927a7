package dev.classvault.client.jvm;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Starts the client's own threads. */
public final class Threads {

  private Threads() {}

  /** A daemon outside the application's thread group, which inherits nothing from its creator. */
  public static Thread create(String name, Runnable work) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    Thread thread = new Thread(group, new InScope(work), "classvault-" + name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
  }

  public static Thread start(String name, Runnable work) {
    Thread thread = create(name, work);
    thread.start();
    return thread;
  }

  /** For the client's own threads, which nothing interrupts. */
  public static void sleep(long millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  private record InScope(Runnable work) implements Runnable {
    @Override
    public void run() {
      try (LauncherScope unused = LauncherScope.enter()) {
        work.run();
      }
    }
  }
}
