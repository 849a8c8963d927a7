package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;

/** A file or folder in an archive. Its bytes are checked against its size and CRC on every read. */
public final class ArchiveEntry {
  static final long UNKNOWN_CRC = -1;

  private static final String CLASS = ".class";
  private static final String VERSIONS = "META-INF/versions/";

  /** Opens the entry's content, without verifying it. */
  interface Source {
    InputStream open() throws IOException;
  }

  private final String owner;
  private final String name;
  private final long size;
  private final long time;
  private final Source source;

  /** {@link #UNKNOWN_CRC} for a file from a folder, until it is first read. */
  private volatile long crc;

  ArchiveEntry(String owner, String name, long size, long crc, long time, Source source) {
    this.owner = owner;
    this.name = name;
    this.size = size;
    this.crc = crc;
    this.time = time;
    this.source = source;
    if (size < 0 || size > (isClass() ? Limits.BLOCK_BYTES : Limits.ENTRY_BYTES)) {
      throw Failure.badData(
          "%s in %s is larger than %s, the limit."
              .formatted(
                  name,
                  owner,
                  isClass()
                      ? (Limits.BLOCK_BYTES >> 20) + " MiB"
                      : (Limits.ENTRY_BYTES >> 30) + " GiB"),
          "Leave it out of the application.");
    }
  }

  public static ArchiveEntry folder(String name, long time) {
    return new ArchiveEntry("", name, 0, 0, time, InputStream::nullInputStream);
  }

  ArchiveEntry renamed(String newName) {
    return new ArchiveEntry(owner, newName, size, crc, time, source);
  }

  public String name() {
    return name;
  }

  public long size() {
    return size;
  }

  /** The modification time, in milliseconds since the epoch. */
  public long time() {
    return time;
  }

  /** The CRC-32, which is valid once the entry has been read. */
  public int crc() {
    return (int) crc;
  }

  boolean isFolder() {
    return name.endsWith("/");
  }

  public boolean isClass() {
    return name.endsWith(CLASS);
  }

  /** Whether it is a class file other than {@code module-info.class}. */
  public boolean isCode() {
    return isClass() && !className().equals("module-info");
  }

  public boolean isVersioned() {
    return name.startsWith(VERSIONS);
  }

  /** The fully qualified name of a class, which its multi-release variants share. */
  public String className() {
    int start = isVersioned() ? name.indexOf('/', VERSIONS.length()) + 1 : 0;
    return name.substring(start, name.length() - CLASS.length()).replace('/', '.');
  }

  /** Reads all {@link #size} bytes into the array. */
  public void readInto(byte[] buffer, int offset) throws IOException {
    try (VerifyingReader reader = new VerifyingReader()) {
      reader.fill(buffer, offset, (int) size);
      reader.finish();
    }
  }

  public void writeTo(OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(size, 64 << 10)];
    try (VerifyingReader reader = new VerifyingReader()) {
      for (long left = size; left > 0; left -= buffer.length) {
        int length = (int) Math.min(left, buffer.length);
        reader.fill(buffer, 0, length);
        out.write(buffer, 0, length);
      }
      reader.finish();
    }
  }

  /** Reads the whole entry into memory. Use it only for classes and other small entries. */
  public byte[] bytes() throws IOException {
    byte[] bytes = new byte[(int) size];
    readInto(bytes, 0);
    return bytes;
  }

  private Failure damaged(String how) {
    return Failure.badData(
        name + " in " + owner + " " + how + ".",
        "Build or download it again, and do not change it while it is packed.");
  }

  /** One verified pass over the content. It reads at most one byte more than the declared size. */
  private final class VerifyingReader implements Closeable {
    private final CRC32 actual = new CRC32();
    private final InputStream in;

    VerifyingReader() {
      try {
        in = source.open();
      } catch (IOException e) {
        throw damaged("cannot be opened (" + e + ")");
      }
    }

    void fill(byte[] buffer, int offset, int length) {
      if (read(buffer, offset, length) < length) {
        throw damaged("is shorter than its stated size");
      }
      actual.update(buffer, offset, length);
    }

    void finish() {
      if (read(new byte[1], 0, 1) > 0) {
        throw damaged("is longer than its stated size");
      }
      if (crc != UNKNOWN_CRC && crc != actual.getValue()) {
        throw damaged("does not match its checksum");
      }
      crc = actual.getValue();
    }

    private int read(byte[] buffer, int offset, int length) {
      try {
        return in.readNBytes(buffer, offset, length);
      } catch (IOException e) {
        throw damaged("cannot be read (" + e.getMessage() + ")");
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
