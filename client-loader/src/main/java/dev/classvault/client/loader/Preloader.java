package dev.classvault.client.loader;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.release.Block;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.UseOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Defines and links classes on another core in the order of an earlier run, initialising none. Once
 * a block is open it defines all that the run needed from it and frees it, so each block is opened
 * once and few are in memory. A failure is dropped: the application meets the same one if it ever
 * needs the class.
 */
public final class Preloader implements Runnable {

  private final ProtectedLoader loader;
  private final Release release;
  private final UseOrder order;
  private final Map<Block, List<Use>> waiting = new HashMap<>();

  /** The blocks of the order that were not here at the last look, by first use. */
  private final Deque<Ref> awaited = new ArrayDeque<>();

  private boolean shrunk;
  private volatile boolean stopped;

  public Preloader(ProtectedLoader loader, UseOrder order) {
    this.loader = loader;
    this.release = loader.release();
    this.order = order;
  }

  public void stop() {
    stopped = true;
  }

  @Override
  public void run() {
    try {
      preload();
    } catch (RuntimeException | Error e) {
      // Left to the application, as every failure here is.
    }
  }

  private void preload() {
    release.setPreloader(Thread.currentThread());
    for (Use use : plan()) {
      if (stopped) {
        return;
      } else if (hasAll() || await(use.entry())) {
        prepare(use, true);
        drainOpenBlocks();
      }
    }
  }

  /** Gives the uses in order, and sorts them by block. */
  private List<Use> plan() {
    List<Use> uses = new ArrayList<>();
    Set<RootContent> publicRoots = new HashSet<>();
    for (long encoded : order.uses()) {
      RootEntry entry = release.entry(encoded);
      if (entry != null) {
        Use use = new Use(entry, UseOrder.isDefined(encoded));
        uses.add(use);
        if (!release.isComplete() && (!entry.root().isPublic() || publicRoots.add(entry.root()))) {
          awaited.addAll(entry.root().blocksOf(entry.row()));
        }
        Block block = entry.root().blockOf(entry.row());
        if (block != null) {
          waiting.putIfAbsent(block, new ArrayList<>());
          requireNonNull(waiting.get(block)).add(use);
        }
      }
    }
    return uses;
  }

  private void drainOpenBlocks() {
    for (Block block = nextOpen(); block != null; block = nextOpen()) {
      for (Use use : requireNonNull(waiting.remove(block))) {
        prepare(use, false);
      }
      release.blocks().close(block);
    }
    if (!shrunk && awaited.isEmpty()) {
      shrunk = true;
      release.blocks().shrink();
    }
  }

  private boolean hasAll() {
    while (!awaited.isEmpty() && release.source().has(awaited.getFirst())) {
      awaited.removeFirst();
    }
    return awaited.isEmpty();
  }

  /** Until all is here, a class from far ahead could need a supertype that is not. */
  private @Nullable Block nextOpen() {
    return stopped || !awaited.isEmpty() ? null : release.blocks().firstOpen(waiting.keySet());
  }

  /** Waits outside the class's lock, which the application may need to fetch it by name. */
  private boolean await(RootEntry entry) {
    for (Ref block : entry.root().blocksOf(entry.row())) {
      if (!release.source().awaitStreamed(block)) {
        return false;
      }
    }
    return true;
  }

  private void prepare(Use use, boolean link) {
    RootEntry entry = use.entry();
    try {
      if (!use.isClass()) {
        entry.root().readAhead(entry.row());
      } else {
        Class<?> type = loader.loadClass(entry.className());
        // Reflection makes the JVM link the class, and so verify it.
        Object unused = link ? type.getConstructors() : type;
      }
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      // Left to the application.
    }
  }

  private record Use(RootEntry entry, boolean isClass) {}
}
