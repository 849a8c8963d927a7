package dev.classvault.tool.pack;

import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of a root's content that is read as a unit: either whole entries that share one block, or
 * a stream that is split into fixed-size blocks.
 *
 * @param entries empty for a stream
 */
record Span(List<ArchiveEntry> entries, long size, @Nullable ByteSource stream) {
  static final int PIECE_BYTES = 512 << 10;

  /** Receives the plaintext of each block in order, and may keep the array. */
  interface Sink {
    void accept(int piece, byte[] plain) throws IOException;
  }

  static Span of(List<ArchiveEntry> entries) {
    return new Span(entries, entries.stream().mapToLong(ArchiveEntry::size).sum(), null);
  }

  static Span of(ByteSource stream, long size) {
    return new Span(List.of(), size, stream);
  }

  /** Passes each non-empty block to the sink. */
  void read(Sink sink) throws IOException {
    if (stream != null) {
      Pieces pieces = new Pieces(sink);
      stream.writeTo(pieces);
      pieces.emit();
      return;
    }
    byte[] plain = new byte[(int) size];
    int offset = 0;
    for (ArchiveEntry entry : entries) {
      entry.readInto(plain, offset);
      offset += (int) entry.size();
    }
    if (size > 0) {
      sink.accept(0, plain);
    }
  }

  private static final class Pieces extends OutputStream {
    private final ByteBuffer buffer = ByteBuffer.allocate(PIECE_BYTES);
    private final Sink sink;
    private int emitted;

    Pieces(Sink sink) {
      this.sink = sink;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, buffer.remaining());
        buffer.put(bytes, offset + done, count);
        done += count;
        if (!buffer.hasRemaining()) {
          emit();
        }
      }
    }

    void emit() throws IOException {
      if (buffer.position() > 0) {
        sink.accept(emitted++, Arrays.copyOf(buffer.array(), buffer.position()));
        buffer.clear();
      }
    }
  }
}
