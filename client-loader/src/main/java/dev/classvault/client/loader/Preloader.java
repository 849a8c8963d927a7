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
  private final Map<Block, List<Use>> usesByBlock = new HashMap<>();

  /** The blocks of the order that were not here at the last look, by first use. */
  private final Deque<Ref> missingBlocks = new ArrayDeque<>();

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
    release.setPreloader(Thread.currentThread());
    try {
      for (Use use : plan()) {
        if (!stopped && (allBlocksArrived() || await(use.entry()))) {
          prepare(use, true);
          drainOpenBlocks();
        }
      }
    } catch (RuntimeException | Error e) {
      // Left to the application, as every failure here is.
    }
  }

  /** Returns the uses in order, and fills {@link #usesByBlock} and {@link #missingBlocks}. */
  private List<Use> plan() {
    List<Use> uses = new ArrayList<>();
    Set<RootContent> publicRoots = new HashSet<>();
    for (long encoded : order.uses()) {
      RootEntry entry = release.entry(encoded);
      if (entry != null) {
        Use use = new Use(entry, UseOrder.isDefined(encoded));
        uses.add(use);
        if (!release.isComplete() && (!entry.root().isPublic() || publicRoots.add(entry.root()))) {
          missingBlocks.addAll(entry.root().blocksOf(entry.row()));
        }
        Block block = entry.root().blockOf(entry.row());
        if (block != null) {
          usesByBlock.computeIfAbsent(block, absent -> new ArrayList<>()).add(use);
        }
      }
    }
    return uses;
  }

  private void drainOpenBlocks() {
    for (Block block = nextOpen(); block != null; block = nextOpen()) {
      for (Use use : requireNonNull(usesByBlock.remove(block))) {
        prepare(use, false);
      }
      release.blocks().close(block);
    }
    if (missingBlocks.isEmpty()) {
      release.blocks().shrink();
    }
  }

  private boolean allBlocksArrived() {
    while (!missingBlocks.isEmpty() && release.source().has(missingBlocks.getFirst())) {
      missingBlocks.removeFirst();
    }
    return missingBlocks.isEmpty();
  }

  /** Until all is here, a class from far ahead could need a supertype that is not. */
  private @Nullable Block nextOpen() {
    return stopped || !missingBlocks.isEmpty()
        ? null
        : release.blocks().firstOpen(usesByBlock.keySet());
  }

  /** Waits outside the class's lock, which the application may need to fetch it by name. */
  private boolean await(RootEntry entry) {
    return entry.root().blocksOf(entry.row()).stream().allMatch(release.source()::awaitStreamed);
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
