package dev.classvault.client.content;

import dev.classvault.client.fetch.Supply;
import dev.classvault.proto.crypto.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Opens blocks, and keeps the recently used ones open within a budget. */
final class Blocks {
  private static final long STARTING_BUDGET =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);
  private static final long SETTLED_BUDGET = Math.min(8 << 20, STARTING_BUDGET);

  private final Supply supply;

  /** Guarded by this object's monitor, as are the two sizes. */
  private final Deque<Block> open = new ArrayDeque<>();

  private long bytes;
  private long budget = STARTING_BUDGET;

  Blocks(Supply supply) {
    this.supply = supply;
  }

  Supply supply() {
    return supply;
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
        plain = supply.open(Kind.BLOCK, block.ref(), className);
        block.hold(plain);
        admit(block);
      }
      return plain;
    }
  }

  private synchronized void admit(Block block) {
    open.addLast(block);
    bytes += block.ref().plainLength();
    trim();
  }

  /** Start-up is over: few blocks will be needed again. */
  synchronized void settle() {
    budget = SETTLED_BUDGET;
    trim();
  }

  private void trim() {
    for (int spared = 0; bytes > budget && open.size() > 1; ) {
      Block oldest = open.removeFirst();
      if (oldest.used && spared++ < open.size()) {
        oldest.used = false;
        open.addLast(oldest);
      } else {
        oldest.drop();
        bytes -= oldest.ref().plainLength();
      }
    }
  }
}
