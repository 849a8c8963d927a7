package dev.classvault.client.files;

import dev.classvault.client.hooks.StreamCalls;
import dev.classvault.client.jvm.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One open protected jar: a channel, and the state of the stream that may own it. Unlike the JDK's
 * channels it ignores interrupts, as streams do. This object's monitor guards position and reader.
 */
final class ImageChannel extends FileChannel implements StreamCalls {
  private static final int CHUNK = 64 * 1024;

  private final String path;
  private final long size;
  private final JarImage.Reader reader;
  private long position;

  ImageChannel(String path, JarImage image) {
    this.path = path;
    this.size = image.length();
    this.reader = image.newReader();
  }

  private void checkOpen() throws ClosedChannelException {
    if (!isOpen()) {
      throw new ClosedChannelException();
    }
  }

  private static void checkNotNegative(long value) {
    if (value < 0) {
      throw new IllegalArgumentException("Negative position or size");
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    return read(buffer, 0, buffer.length);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    return read(ByteBuffer.wrap(buffer, offset, length));
  }

  @Override
  public synchronized int read(ByteBuffer target) throws IOException {
    int count = read(target, position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public synchronized long read(ByteBuffer[] targets, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, targets.length);
    checkOpen();
    long start = position;
    for (int i = offset; i < offset + length; i++) {
      if (read(targets[i]) < 0 && position == start) {
        return -1;
      }
    }
    return position - start;
  }

  @Override
  public synchronized int read(ByteBuffer target, long at) throws IOException {
    checkNotNegative(at);
    checkOpen();
    if (target.isReadOnly()) {
      throw new IllegalArgumentException("Read-only buffer");
    } else if (at >= size) {
      return target.hasRemaining() ? -1 : 0;
    }
    int count = (int) Math.min(target.remaining(), size - at);
    if (target.hasArray()) {
      reader.read(at, target.array(), target.arrayOffset() + target.position(), count);
      target.position(target.position() + count);
      return count;
    }
    byte[] chunk = new byte[Math.min(count, CHUNK)];
    for (long done = 0; done < count; done += chunk.length) {
      int length = (int) Math.min(chunk.length, count - done);
      reader.read(at + done, chunk, 0, length);
      target.put(chunk, 0, length);
    }
    return count;
  }

  InputStream asStream() {
    return new BulkStream() {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        return ImageChannel.this.read(buffer, offset, length);
      }

      @Override
      public long skip(long count) throws IOException {
        return ImageChannel.this.skip(Math.max(-position(), Math.min(count, size - position())));
      }

      @Override
      public int available() throws IOException {
        return ImageChannel.this.available();
      }

      @Override
      public void close() throws IOException {
        ImageChannel.this.close();
      }
    };
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    return asStream().readAllBytes();
  }

  @Override
  public byte[] readNBytes(int length) throws IOException {
    return asStream().readNBytes(length);
  }

  /** As {@code DataInput} specifies it: bytes as characters, up to CR, LF or both. */
  @Override
  public synchronized @Nullable String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    int next = read();
    for (; next >= 0 && next != '\n' && next != '\r'; next = read()) {
      line.append((char) next);
    }
    long end = position;
    if (next == '\r' && read() != '\n') {
      position = end;
    }
    return next < 0 && line.isEmpty() ? null : line.toString();
  }

  @Override
  public long transferTo(OutputStream out) throws IOException {
    return asStream().transferTo(out);
  }

  @Override
  public long transferTo(long at, long count, WritableByteChannel target) throws IOException {
    checkNotNegative(at | count);
    checkOpen();
    if (target instanceof FileChannel) {
      throw new IOException(path + " is protected, and cannot be copied to a file.");
    }
    long sent = 0;
    ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(count, CHUNK));
    // A target that does not block may take less than it is offered.
    while (buffer.hasRemaining() && read(buffer, at + sent) > 0) {
      sent += target.write(buffer.flip());
      if (buffer.hasRemaining()) {
        break;
      }
      buffer.clear().limit((int) Math.min(count - sent, buffer.capacity()));
    }
    return sent;
  }

  /** A copy outside the heap. A read-only view of it could not be freed as libraries free a map. */
  @Override
  public MappedByteBuffer map(MapMode mode, long at, long length) throws IOException {
    checkNotNegative(at | length);
    checkOpen();
    if (!mode.equals(MapMode.READ_ONLY)) {
      throw new NonWritableChannelException();
    } else if (length > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("Size exceeds Integer.MAX_VALUE");
    } else if (at > size - length) {
      throw new IOException("Channel not open for writing - cannot extend file to required size");
    }
    ByteBuffer copy = ByteBuffer.allocateDirect((int) length);
    read(copy, at);
    return (MappedByteBuffer) copy.flip();
  }

  @Override
  public synchronized long skip(long count) throws IOException {
    seek(position + count);
    return count;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, size - position()));
  }

  @Override
  public void seek(long at) throws IOException {
    if (at < 0) {
      throw new IOException("Negative seek offset");
    }
    position(at);
  }

  @Override
  public long getFilePointer() throws IOException {
    return position();
  }

  @Override
  public synchronized long position() throws IOException {
    checkOpen();
    return position;
  }

  @Override
  public synchronized FileChannel position(long at) throws IOException {
    checkNotNegative(at);
    checkOpen();
    position = at;
    return this;
  }

  @Override
  public long length() throws IOException {
    return size();
  }

  @Override
  public long size() throws IOException {
    checkOpen();
    return size;
  }

  @Override
  public FileLock lock(long at, long length, boolean shared) {
    return new SharedLock(this, at, length, shared);
  }

  @Override
  public FileLock tryLock(long at, long length, boolean shared) {
    return lock(at, length, shared);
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
  public FileChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) {
    throw new NonWritableChannelException();
  }

  @Override
  public void force(boolean metadata) {}

  @Override
  protected void implCloseChannel() {}

  @Override
  public String toString() {
    return path;
  }

  /** Nobody can write the file, so a shared lock is always granted. */
  private static final class SharedLock extends FileLock {
    private volatile boolean released;

    SharedLock(FileChannel channel, long at, long length, boolean shared) {
      super(channel, at, length, shared);
      if (!shared) {
        throw new NonWritableChannelException();
      }
    }

    @Override
    public boolean isValid() {
      return !released && channel().isOpen();
    }

    @Override
    public void release() {
      released = true;
    }
  }
}
