package dev.classvault.client.files;

import dev.classvault.client.release.RootEntry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file that is named like a protected class, unless its bytes turn out to be that class.
 * It holds them back until it knows, so at most one class's length.
 */
final class ClassCopyFilter extends OutputStream {
  private final Path file;
  private final OutputStream out;
  private final List<RootEntry> classes;
  private final long longest;

  /** Null once the file is known to be another, or is closed. */
  private @Nullable ByteArrayOutputStream held = new ByteArrayOutputStream();

  ClassCopyFilter(Path file, OutputStream out, List<RootEntry> classes) {
    this.file = file;
    this.out = out;
    this.classes = classes;
    longest = classes.stream().mapToLong(RootEntry::size).max().orElse(0);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (held != null && (long) held.size() + length > longest) {
      held.writeTo(out);
      held = null;
    }
    (held != null ? held : out).write(bytes, offset, length);
  }

  @Override
  public void close() throws IOException {
    byte[] bytes = held == null ? null : held.toByteArray();
    held = null;
    boolean isCopy = bytes != null && isOneOfTheClasses(bytes);
    try (out) {
      if (bytes != null && !isCopy) {
        out.write(bytes);
      }
    }
    if (isCopy) {
      Files.deleteIfExists(file);
    }
  }

  private boolean isOneOfTheClasses(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return classes.stream()
        .anyMatch(
            entry ->
                entry.size() == bytes.length
                    && entry.root().index().crc(entry.row()) == crc.getValue());
  }
}
