package dev.classvault.proto.release;

import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/**
 * The entries that a run used, in order of first use.
 *
 * @param uses each from {@link #use}
 */
public record UseOrder(long[] uses) {
  public static long use(int root, int row, boolean defined) {
    return (long) root << 32 | (long) row << 1 | (defined ? 1 : 0);
  }

  public static int root(long use) {
    return (int) (use >>> 32);
  }

  public static int row(long use) {
    return (int) use >>> 1;
  }

  /** Whether the entry was defined as a class, and not only read. */
  public static boolean isDefined(long use) {
    return (use & 1) != 0;
  }

  public byte[] encode() {
    long[] roots = new long[uses.length];
    long[] rows = new long[uses.length];
    for (int i = 0; i < uses.length; i++) {
      roots[i] = root(uses[i]);
      rows[i] = uses[i] & 0xffffffffL;
    }
    return new Message().column(1, roots).column(2, rows).encode();
  }

  public static UseOrder decode(byte[] payload) {
    Fields fields = new Fields(payload);
    long[] roots = fields.column(1);
    long[] uses = fields.column(2);
    if (roots.length != uses.length) {
      throw Fields.malformed("the columns of a use order differ in length");
    }
    for (int i = 0; i < uses.length; i++) {
      uses[i] |= roots[i] << 32;
    }
    return new UseOrder(uses);
  }
}
