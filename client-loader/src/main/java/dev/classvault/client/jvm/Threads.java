package dev.classvault.client.jvm;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts the client's own threads, and waits in a way that an interrupt cannot break. */
public final class Threads {
  private Threads() {}

  /** A daemon outside the application's thread group, which inherits nothing from its creator. */
  public static Thread create(String name, Runnable work) {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    Runnable inScope =
        () -> {
          try (LauncherScope unused = LauncherScope.enter()) {
            work.run();
          }
        };
    Thread thread = new Thread(group, inScope, "classvault-" + name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
  }

  public static void start(String name, Runnable work) {
    create(name, work).start();
  }

  /** A call that blocks for at most the given time. */
  public interface Wait<T extends @Nullable Object> {
    T await(long time, TimeUnit unit) throws InterruptedException;
  }

  /** Goes on waiting after an interrupt, which it keeps for later. */
  public static <T extends @Nullable Object> T uninterruptibly(long millis, Wait<T> wait) {
    long start = System.nanoTime();
    boolean interrupted = false;
    while (true) {
      try {
        T result =
            wait.await(millis - (System.nanoTime() - start) / 1_000_000, TimeUnit.MILLISECONDS);
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
        return result;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
  }

  public static boolean await(CountDownLatch latch, long millis) {
    return uninterruptibly(millis, latch::await);
  }

  public static void sleep(long millis) {
    await(new CountDownLatch(1), millis);
  }
}
