package dev.classvault.tool;

import dev.classvault.store.Store;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A real store that counts its calls, and can run a test's action just before a write. */
final class HookedStore implements Store {
  interface Action {
    void run() throws IOException;
  }

  private record Hook(String prefix, Action action) {}

  final AtomicInteger calls = new AtomicInteger();

  /** Whether reads ignore letter case, as on Windows. The names in the store are lower-case. */
  volatile boolean foldsCase;

  private final Store store;
  private final AtomicReference<Hook> hook = new AtomicReference<>();
  private final AtomicInteger writesLeft = new AtomicInteger(Integer.MAX_VALUE);

  HookedStore(Store store) {
    this.store = store;
  }

  /** Runs the action once, before the next write to a name with this prefix. */
  void before(String prefix, Action action) {
    hook.set(new Hook(prefix, action));
  }

  /** Runs a job with all writes failing after the given number, and returns whether it finished. */
  boolean completesWithin(int writes, Action job) throws IOException {
    writesLeft.set(writes);
    try {
      job.run();
      return true;
    } catch (EOFException killed) {
      return false;
    } finally {
      writesLeft.set(Integer.MAX_VALUE);
    }
  }

  private Store writing(String name) throws IOException {
    if (writesLeft.getAndDecrement() <= 0) {
      throw new EOFException("killed");
    }
    Hook next = hook.get();
    if (next != null && name.startsWith(next.prefix()) && hook.compareAndSet(next, null)) {
      next.action().run();
    }
    return counted(1);
  }

  private Store counted(int cost) {
    calls.addAndGet(cost);
    return store;
  }

  @Override
  public byte[] get(String name) throws IOException {
    return counted(1).get(foldsCase ? name.toLowerCase(Locale.ROOT) : name);
  }

  @Override
  public boolean exists(String name) throws IOException {
    return counted(1).exists(name);
  }

  @Override
  public boolean putIfAbsent(String name, byte[] data) throws IOException {
    return writing(name).putIfAbsent(name, data);
  }

  @Override
  public boolean compareAndSwap(String name, byte[] expected, byte[] replacement)
      throws IOException {
    return writing(name).compareAndSwap(name, expected, replacement);
  }

  @Override
  public List<Item> list(String prefix) throws IOException {
    List<Item> items = store.list(prefix);
    counted(1 + items.size());
    return items;
  }

  @Override
  public void delete(String name) throws IOException {
    writing(name).delete(name);
  }

  @Override
  public void close() {}
}
