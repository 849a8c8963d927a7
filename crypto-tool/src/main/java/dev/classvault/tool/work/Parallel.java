package dev.classvault.tool.work;

import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;

/** Runs one step for each item, on enough threads to hide a store's latency. */
public final class Parallel {
  private static final int THREADS = Math.max(8, Runtime.getRuntime().availableProcessors());

  /** The work for one item. */
  public interface Step<T> {
    void run(T item) throws IOException;
  }

  private Parallel() {}

  /** Stops at the first failure, and throws it once the running steps have ended. */
  public static <T> void forEach(
      String task, Collection<T> items, JobListener listener, Step<T> step) throws IOException {
    AtomicLong done = new AtomicLong();
    try (WorkerPool workers = new WorkerPool(THREADS)) {
      for (T item : items) {
        workers.submit(
            () -> {
              step.run(item);
              listener.progress(task, done.incrementAndGet(), items.size());
            });
      }
      workers.await();
    }
  }
}
