package dev.classvault.tool.work;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Runs one step for each item, on enough threads to hide a store's latency. */
public final class Parallel {
  private static final int THREADS = Math.max(8, Runtime.getRuntime().availableProcessors());

  /** The work for one item. */
  public interface Step<T> {
    void run(T item) throws IOException;
  }

  private Parallel() {}

  /** Stops at the first failure, and throws it once the steps under way have ended. */
  public static <T> void forEach(String task, Collection<T> items, Listener listener, Step<T> step)
      throws IOException {
    Queue<T> queue = new ConcurrentLinkedQueue<>(items);
    AtomicLong done = new AtomicLong();
    Callable<Void> worker =
        () -> {
          try {
            for (T item = queue.poll(); item != null; item = queue.poll()) {
              step.run(item);
              listener.progress(task, done.incrementAndGet(), items.size());
            }
            return null;
          } finally {
            queue.clear();
          }
        };
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Void> result : pool.invokeAll(Collections.nCopies(THREADS, worker))) {
        result.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(task);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof IOException io ? io : new IOException(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }
}
