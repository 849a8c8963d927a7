package dev.classvault.client.jvm;

import java.util.function.Supplier;

/**
 * Work on a thread of its own. The path of a warm launch subclasses this where a lambda would read
 * better, since each lambda costs a cold JVM milliseconds.
 */
public abstract class Task<T> extends Promise<T> implements Runnable {
  protected abstract T work();

  public static <T> Task<T> start(String name, Supplier<T> work) {
    return new Task<T>() {
      @Override
      protected T work() {
        return work.get();
      }
    }.start(name);
  }

  public final Task<T> start(String name) {
    Threads.start(name, this);
    return this;
  }

  @Override
  public final void run() {
    try {
      complete(work());
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }
}
