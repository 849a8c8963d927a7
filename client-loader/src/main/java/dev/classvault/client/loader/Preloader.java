package dev.classvault.client.loader;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.Release;
import dev.classvault.client.process.Task;
import dev.classvault.client.process.Threads;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.UseOrder;

/**
 * Defines and links classes on another core in the order of an earlier run, initialising none. A
 * failure here is dropped: the application meets the same one if it ever needs the class.
 */
public final class Preloader extends Task<Boolean> {
  private static final String NAME = "preload";

  private final ProtectedLoader loader;
  private final UseOrder order;
  private volatile boolean stopped;

  public Preloader(ProtectedLoader loader, UseOrder order) {
    this.loader = loader;
    this.order = order;
  }

  public void start() {
    start(NAME);
  }

  /** Whether a failure on this thread is one that the application may never meet. */
  public static boolean isCurrentThread() {
    return Thread.currentThread().getName().equals(Threads.PREFIX + NAME);
  }

  public void stop() {
    stopped = true;
  }

  @Override
  protected Boolean work() {
    Release release = loader.release();
    for (long use : order.uses()) {
      Entry entry = release.entry(use);
      if (stopped || entry == null) {
        return false;
      }
      if (UseOrder.isDefined(use) && (release.isComplete() || hasArrived(entry))) {
        load(entry.className());
      }
    }
    return true;
  }

  /** Waits outside the class's lock, which the application may need to fetch it by name. */
  private boolean hasArrived(Entry entry) {
    for (Ref block : entry.root().blocksOf(entry.row())) {
      if (!loader.release().supply().awaitQuietly(block)) {
        return false;
      }
    }
    return true;
  }

  private boolean load(String name) {
    try {
      // Reflection makes the JVM link the class, and so verify it.
      return loader.loadClass(name).getConstructors() != null;
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      return false;
    }
  }
}
