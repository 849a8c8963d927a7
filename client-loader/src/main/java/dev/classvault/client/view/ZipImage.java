package dev.classvault.client.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.RootContent;
import dev.classvault.client.io.BulkStream;
import dev.classvault.proto.release.Index;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;

/**
 * A root as an uncompressed zip file that is never built: each read makes the bytes that it needs.
 * It costs 20 bytes an entry.
 */
public final class ZipImage {
  private static final int LOCAL_HEADER = 30;
  private static final int CENTRAL_HEADER = 46;
  private static final int END = 22;
  private static final int ZIP64_END = 56;
  private static final int ZIP64_LOCATOR = 20;
  private static final int MOST_ENTRIES = 0xffff;
  private static final short UTF8_NAMES = 0x800;
  private static final short VERSION = 45;

  /** Library code that opens a zip's stream only to copy it into a temporary file. */
  private static final List<String> COPIERS =
      List.of(
          "sun.net.www.protocol.jar.URLJarFile",
          "org.springframework.boot.loader.net.protocol.jar.UrlJarFileFactory",
          "nonapi.io.github.classgraph.fastzipfilereader.NestedJarHandler");

  private final RootContent root;
  private final int[] rows;

  /**
   * Where each part starts: the n entries, their n central headers, the end record, and the end.
   */
  private final long[] starts;

  ZipImage(RootContent root) throws IOException {
    this.root = root;
    int manifest = root.exact(JarFile.MANIFEST_NAME);
    IntStream others = Arrays.stream(root.index().originalOrder()).filter(row -> row != manifest);
    rows = (manifest < 0 ? others : IntStream.concat(IntStream.of(manifest), others)).toArray();
    starts = new long[2 * rows.length + 2];
    for (int part = 0; part < 2 * rows.length; part++) {
      int row = rows[part % rows.length];
      starts[part + 1] =
          starts[part]
              + name(row).length
              + (part < rows.length ? LOCAL_HEADER + root.index().size(row) : CENTRAL_HEADER);
    }
    starts[starts.length - 1] = starts[starts.length - 2] + end().length;
    if (length() >= 0xffffffffL) {
      throw new IOException(root.name() + " is too large to be read as one zip (4 GiB).");
    }
  }

  public long length() {
    return starts[starts.length - 1];
  }

  /** Skipping is cheap, and opens no block. */
  public InputStream open() throws IOException {
    if (StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(
                    frame -> COPIERS.stream().anyMatch(frame.getClassName()::startsWith)))) {
      throw new IOException(
          root.name() + " is protected, and would have been copied to a temporary file.");
    }
    return new Reader();
  }

  private byte[] name(int row) {
    return root.index().name(row).getBytes(UTF_8);
  }

  private byte[] header(int part) {
    if (part == 2 * rows.length) {
      return end();
    }
    boolean central = part >= rows.length;
    int row = rows[part % rows.length];
    byte[] name = name(row);
    Index index = root.index();
    ByteBuffer out = ByteBuffer.allocate((central ? CENTRAL_HEADER : LOCAL_HEADER) + name.length);
    out.order(ByteOrder.LITTLE_ENDIAN);
    if (central) {
      out.putInt(0x02014b50).putShort(VERSION);
    } else {
      out.putInt(0x04034b50);
    }
    out.putShort((short) 10)
        .putShort(UTF8_NAMES)
        .putShort((short) ZipEntry.STORED)
        .putInt(dosTime(index.time(row)));
    out.putInt((int) index.crc(row)).putInt((int) index.size(row)).putInt((int) index.size(row));
    out.putShort((short) name.length).putShort((short) 0);
    if (central) {
      out.put(new byte[10]).putInt((int) starts[part - rows.length]);
    }
    return out.put(name).array();
  }

  private byte[] end() {
    long directory = starts[rows.length];
    long end = starts[2 * rows.length];
    boolean zip64 = rows.length >= MOST_ENTRIES;
    ByteBuffer out = ByteBuffer.allocate(END + (zip64 ? ZIP64_END + ZIP64_LOCATOR : 0));
    out.order(ByteOrder.LITTLE_ENDIAN);
    if (zip64) {
      out.putInt(0x06064b50).putLong(ZIP64_END - 12).putShort(VERSION).putShort(VERSION).putLong(0);
      out.putLong(rows.length).putLong(rows.length).putLong(end - directory).putLong(directory);
      out.putInt(0x07064b50).putInt(0).putLong(end).putInt(1);
    }
    short count = (short) Math.min(rows.length, MOST_ENTRIES);
    return out.putInt(0x06054b50)
        .putInt(0)
        .putShort(count)
        .putShort(count)
        .putInt((int) (end - directory))
        .putInt((int) directory)
        .array();
  }

  private static int dosTime(long millis) {
    LocalDateTime time =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault());
    int year = Math.max(0, Math.min(127, time.getYear() - 1980));
    return year << 25
        | time.getMonthValue() << 21
        | time.getDayOfMonth() << 16
        | time.getHour() << 11
        | time.getMinute() << 5
        | time.getSecond() >> 1;
  }

  private final class Reader extends BulkStream {
    private long position;

    /** The rest of the header or the content in which the position lies, once it is being read. */
    private InputStream piece = nullInputStream();

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (length > 0 && position == length()) {
        return -1;
      }
      int count = piece.read(buffer, offset, length);
      if (count < 0) {
        piece = piece();
        count = piece.read(buffer, offset, length);
      }
      position += count;
      return count;
    }

    private InputStream piece() throws IOException {
      int found = Arrays.binarySearch(starts, position);
      int part = found >= 0 ? found : -found - 2;
      byte[] header = header(part);
      long into = position - starts[part];
      InputStream in =
          into < header.length
              ? new ByteArrayInputStream(header)
              : new Entry(root, rows[part]).open();
      in.skipNBytes(into < header.length ? into : into - header.length);
      return in;
    }

    @Override
    public long skip(long count) {
      long skipped = Math.max(0, Math.min(count, length() - position));
      position += skipped;
      piece = nullInputStream();
      return skipped;
    }

    @Override
    public int available() {
      return (int) Math.min(Integer.MAX_VALUE, length() - position);
    }
  }
}
