package dev.classvault.client.release;

import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.proto.crypto.Kind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decrypts blocks, and keeps the plaintext of the recently used ones within a budget. */
public final class BlockCache {
  private static final long STARTING_BUDGET =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  private static final long SMALL_BUDGET = Math.min(4 << 20, STARTING_BUDGET);
  private static final int LARGEST_KEPT = 256 << 10;

  private final ObjectSource source;

  /** Oldest first. Guarded by this object's monitor, as are the fields below. */
  private final Set<Block> open = new LinkedHashSet<>();

  /** Entries that start-up will read, by their use, so that their blocks can be freed. */
  private final Map<Long, byte[]> readAhead = new HashMap<>();

  private long readAheadBytes;
  private long readAheadBudget = STARTING_BUDGET / 4;
  private long bytes;
  private long budget = STARTING_BUDGET;

  BlockCache(ObjectSource source) {
    this.source = source;
  }

  byte[] plain(Block block, @Nullable String className) {
    byte[] plain = block.plain();
    if (plain != null) {
      block.used = true;
      return plain;
    }
    // One thread opens a block, and the others that need it wait.
    synchronized (block) {
      plain = block.plain();
      if (plain == null) {
        try (LauncherScope unused = LauncherScope.enter()) {
          plain = source.open(Kind.BLOCK, block.ref, className);
        }
        admit(block, plain);
      }
      return plain;
    }
  }

  private synchronized void admit(Block block, byte[] plain) {
    block.hold(plain);
    bytes += open.add(block) ? block.ref.plainLength() : 0;
    trim();
  }

  /** The open block among these that was opened first, if there is one. */
  public synchronized @Nullable Block firstOpen(Set<Block> candidates) {
    for (Block block : open) {
      if (candidates.contains(block)) {
        return block;
      }
    }
    return null;
  }

  /** Frees a block that is not expected to be needed again. */
  public synchronized void close(Block block) {
    block.drop();
    bytes -= open.remove(block) ? block.ref.plainLength() : 0;
  }

  /** Whether an entry of this size may be kept apart from its block. */
  synchronized boolean mayKeep(long size) {
    return size <= LARGEST_KEPT && readAheadBytes + size <= readAheadBudget;
  }

  synchronized void keep(long use, byte[] entry) {
    readAhead.put(use, entry);
    readAheadBytes += entry.length;
  }

  /** Gives a kept entry once. */
  synchronized byte @Nullable [] take(long use) {
    byte[] entry = readAhead.remove(use);
    readAheadBytes -= entry == null ? 0 : entry.length;
    return entry;
  }

  /**
   * Lowers the budget once few blocks will be needed twice, since the collector sizes the heap at
   * three times the live data.
   */
  public synchronized void shrink() {
    budget = SMALL_BUDGET;
    trim();
  }

  /** Start-up is over. */
  public synchronized void endStartUp() {
    readAheadBudget = 0;
    readAhead.clear();
    shrink();
  }

  private void trim() {
    for (int spared = 0; bytes > budget && open.size() > 1; ) {
      Block oldest = open.iterator().next();
      if (oldest.used && spared++ < open.size()) {
        oldest.used = false;
        open.remove(oldest);
        open.add(oldest);
      } else {
        close(oldest);
      }
    }
  }
}
