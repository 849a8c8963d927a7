package dev.classvault.tool.work;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A thread pool with a short queue and a caller-runs policy, so memory stays bounded and tasks may
 * submit tasks. The first failure cancels the remaining tasks and is rethrown to the caller.
 */
public final class WorkerPool implements AutoCloseable {
  /** One piece of work. */
  public interface Task {
    void run() throws IOException;
  }

  private final ThreadPoolExecutor pool;

  // Both guarded by this.
  private int pending;
  private @Nullable Throwable failure;

  public WorkerPool(int threads) {
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(4 * threads),
            new ThreadPoolExecutor.CallerRunsPolicy());
  }

  public void submit(Task task) throws IOException {
    synchronized (this) {
      rethrow();
      pending++;
    }
    pool.execute(() -> run(task));
  }

  private void run(Task task) {
    Throwable thrown = null;
    try {
      rethrow();
      task.run();
    } catch (IOException | RuntimeException | Error e) {
      thrown = e;
    }
    synchronized (this) {
      failure = failure == null ? thrown : failure;
      if (--pending == 0) {
        notifyAll();
      }
    }
  }

  /** Waits for all tasks, including those that other tasks submitted. */
  public synchronized void await() throws IOException {
    try {
      while (pending > 0) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The work was interrupted");
    }
    rethrow();
  }

  private synchronized void rethrow() throws IOException {
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure instanceof Error e) {
      throw e;
    }
  }

  /** Drops the tasks that have not begun, and waits for the others. */
  @Override
  public synchronized void close() {
    failure = failure == null ? new CancellationException() : failure;
    try {
      while (pending > 0) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    pool.shutdown();
  }
}
