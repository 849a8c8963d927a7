package dev.classvault.client.jvm;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A result that another thread will give. Waiting ignores interrupts and keeps the flag, because an
 * interrupt must not break a class. {@code CompletableFuture} would not do: it starts the common
 * pool before the application can configure it, and runs other tasks while it waits.
 */
public class Promise<T> {
  private final CountDownLatch done = new CountDownLatch(1);
  private @Nullable T value;
  private @Nullable Throwable failure;

  /** The first result counts. */
  public final synchronized void complete(T result) {
    if (!isDone()) {
      value = result;
      done.countDown();
    }
  }

  public final synchronized void fail(Throwable thrown) {
    if (!isDone()) {
      failure = thrown;
      done.countDown();
    }
  }

  public final boolean isDone() {
    return done.getCount() == 0;
  }

  /** Whether it was done in time. */
  public final boolean await(long millis) {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return done.await(
              TimeUnit.MILLISECONDS.toNanos(millis) - (System.nanoTime() - start),
              TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Waits for the result, or throws what the other thread threw. */
  public final T get() {
    await(Long.MAX_VALUE);
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    return requireNonNull(value);
  }
}
