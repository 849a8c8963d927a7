package dev.classvault.proto.release;

import dev.classvault.proto.schema.UseOrderMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Message;

/**
 * The entries that a run used, in order of first use.
 *
 * @param uses a root, a row and a flag in each, packed by {@link #use}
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
    UseOrderMessage message = new UseOrderMessage();
    message.roots = roots;
    message.uses = rows;
    return message.encode();
  }

  public static UseOrder decode(byte[] payload) {
    UseOrderMessage message = Message.parse(new UseOrderMessage(), payload);
    long[] roots = message.roots;
    long[] uses = message.uses;
    if (roots.length != uses.length) {
      throw Decoding.malformed("the columns of a use order differ in length");
    }
    for (int i = 0; i < uses.length; i++) {
      uses[i] |= roots[i] << 32;
    }
    return new UseOrder(uses);
  }
}
