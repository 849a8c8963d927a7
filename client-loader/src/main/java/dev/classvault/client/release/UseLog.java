package dev.classvault.client.release;

import dev.classvault.proto.release.UseOrder;
import java.util.Arrays;
import java.util.BitSet;

/** The entries that this process has used, in order of first use. */
public final class UseLog {
  /** Two bits for each row of each root: read, and defined. */
  private final BitSet[] seen;

  private long[] uses = new long[1024];
  private int count;

  UseLog(int roots) {
    seen = new BitSet[roots];
    Arrays.setAll(seen, root -> new BitSet());
  }

  /** Returns whether this is the first such use. */
  public synchronized boolean add(int root, int row, boolean defined) {
    int bit = 2 * row + (defined ? 1 : 0);
    boolean first = !seen[root].get(bit);
    if (first) {
      seen[root].set(bit);
      if (count == uses.length) {
        uses = Arrays.copyOf(uses, 2 * count);
      }
      uses[count++] = UseOrder.use(root, row, defined);
    }
    return first;
  }

  public synchronized int size() {
    return count;
  }

  public synchronized UseOrder order() {
    return new UseOrder(Arrays.copyOf(uses, count));
  }

  /** The known order, then what this process used beyond it. */
  public synchronized UseOrder after(UseOrder known) {
    UseLog merged = new UseLog(seen.length);
    for (long[] part : new long[][] {known.uses(), order().uses()}) {
      for (long use : part) {
        merged.add(UseOrder.root(use), UseOrder.row(use), UseOrder.isDefined(use));
      }
    }
    return merged.order();
  }
}
