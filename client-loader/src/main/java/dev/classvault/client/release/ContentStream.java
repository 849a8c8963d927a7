package dev.classvault.client.release;

import java.io.InputStream;
import java.util.Objects;

/** A range of a root's content. It opens one block at a time, and skips without opening any. */
final class ContentStream extends InputStream {
  private final RootContent root;
  private final long end;
  private long position;
  private byte[] block = {};
  private long blockStart;

  ContentStream(RootContent root, long start, long length) {
    this.root = root;
    this.position = start;
    this.end = start + length;
  }

  /** Where the position lies in the block, which is opened if need be. */
  private int seek() {
    if (position >= blockStart + block.length) {
      int number = root.index().blockAt(position);
      block = root.plain(number, null);
      blockStart = root.index().blockStart(number);
    }
    return (int) (position - blockStart);
  }

  @Override
  public int read() {
    if (position == end) {
      return -1;
    }
    int at = seek();
    position++;
    return block[at] & 0xff;
  }

  /** Fills the buffer as far as the range allows: programs count on that more than they should. */
  @Override
  public int read(byte[] buffer, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    if (position == end && length > 0) {
      return -1;
    }
    int wanted = (int) Math.min(length, end - position);
    for (int copied = 0; copied < wanted; ) {
      int at = seek();
      int count = Math.min(wanted - copied, block.length - at);
      System.arraycopy(block, at, buffer, offset + copied, count);
      copied += count;
      position += count;
    }
    return wanted;
  }

  @Override
  public byte[] readAllBytes() {
    byte[] bytes = new byte[Math.toIntExact(end - position)];
    return read(bytes, 0, bytes.length) == 0 ? new byte[0] : bytes;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - position));
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }
}
