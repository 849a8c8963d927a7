package dev.classvault.client.view.nio;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** Reads a file of the {@link RootFileSystem} at any position. */
final class NodeChannel extends FileChannel {
  private static final int CHUNK = 64 * 1024;

  private final Node node;

  /** Guarded by this object's monitor, as are the two positions. */
  private InputStream stream;

  private long streamPosition;
  private long position;

  NodeChannel(Node node) throws IOException {
    this.node = node;
    this.stream = node.open();
  }

  @Override
  public synchronized int read(ByteBuffer target, long at) throws IOException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    } else if (at >= node.size()) {
      return -1;
    }
    if (at < streamPosition) {
      stream = node.open();
      streamPosition = 0;
    }
    stream.skipNBytes(at - streamPosition);
    byte[] bytes = stream.readNBytes(target.remaining());
    streamPosition = at + bytes.length;
    target.put(bytes);
    return bytes.length;
  }

  @Override
  public synchronized int read(ByteBuffer target) throws IOException {
    int count = read(target, position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public synchronized long read(ByteBuffer[] targets, int offset, int length) throws IOException {
    long start = position;
    for (int i = offset; i < offset + length; i++) {
      if (read(targets[i]) < 0 && position == start) {
        return -1;
      }
    }
    return position - start;
  }

  @Override
  public long transferTo(long at, long count, WritableByteChannel target) throws IOException {
    long sent = 0;
    while (sent < count) {
      ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(count - sent, CHUNK));
      int written = read(buffer, at + sent) < 0 ? 0 : target.write(buffer.flip());
      if (written == 0) {
        break;
      }
      sent += written;
    }
    return sent;
  }

  @Override
  public synchronized long position() {
    return position;
  }

  @Override
  public synchronized FileChannel position(long at) {
    if (at < 0) {
      throw new IllegalArgumentException("negative position");
    }
    position = at;
    return this;
  }

  @Override
  public long size() {
    return node.size();
  }

  @Override
  public void force(boolean metadata) {}

  @Override
  protected void implCloseChannel() {}

  @Override
  public MappedByteBuffer map(MapMode mode, long at, long size) throws IOException {
    throw new IOException("a protected entry cannot be mapped");
  }

  @Override
  public int write(ByteBuffer source) {
    throw new NonWritableChannelException();
  }

  @Override
  public int write(ByteBuffer source, long at) {
    throw new NonWritableChannelException();
  }

  @Override
  public long write(ByteBuffer[] sources, int offset, int length) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileLock lock(long at, long size, boolean shared) {
    throw new NonWritableChannelException();
  }

  @Override
  public FileLock tryLock(long at, long size, boolean shared) {
    throw new NonWritableChannelException();
  }
}
