package dev.classvault.client.jvm;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work on a thread of the client's own, and its result. {@code CompletableFuture} would not do: it
 * starts the common pool before the application can configure it.
 */
public final class Task<T> {
  private final CountDownLatch done = new CountDownLatch(1);
  private @Nullable T result;
  private @Nullable Throwable failure;

  private Task() {}

  public static <T> Task<T> start(String name, Supplier<T> work) {
    Task<T> task = new Task<>();
    Threads.start(name, () -> task.run(work));
    return task;
  }

  private void run(Supplier<T> work) {
    try {
      result = work.get();
    } catch (RuntimeException | Error e) {
      failure = e;
    }
    done.countDown();
  }

  /** Whether it ends in that time. */
  public boolean await(long millis) {
    return Threads.await(done, millis);
  }

  /** Waits for the result, or throws what the work threw. */
  public T get() {
    await(Long.MAX_VALUE);
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    return requireNonNull(result);
  }
}
