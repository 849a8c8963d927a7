package dev.classvault.client.files;

import dev.classvault.proto.release.Index;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.zip.ZipEntry;

/**
 * Where everything lies in the zip of an index, and the zip's headers. Its <em>parts</em> are the n
 * entries, each behind its local header; their n central headers; and the end records.
 */
final class ZipLayout {
  private static final int LOCAL_HEADER = 30;
  private static final int CENTRAL_HEADER = 46;
  private static final int END = 22;
  private static final int ZIP64_END = 56;
  private static final int ZIP64_LOCATOR = 20;
  private static final int ZIP64_LOCAL_EXTRA = 20;
  private static final int ZIP64_CENTRAL_EXTRA = 28;

  /** These values say that the true one stands in a Zip64 record. */
  private static final int ZIP64_COUNT = 0xffff;

  private static final long ZIP64_SIZE = 0xffffffffL;
  private static final int TIMESTAMP_EXTRA = 9;
  private static final int UTF8_NAMES = 0x800;
  private static final int ZIP64_VERSION = 45;

  private record DosTime(long millis, int value) {}

  private final Index index;
  private final int[] rows;

  /** Where each part starts, and then the length. */
  private final long[] starts;

  /** The entries of a jar share few times. A race only repeats the work. */
  private DosTime lastTime = new DosTime(Long.MIN_VALUE, 0);

  ZipLayout(Index index) {
    this.index = index;
    rows = index.originalOrder();
    starts = new long[2 * rows.length + 2];
    for (int part = 0; part < starts.length - 1; part++) {
      starts[part + 1] =
          starts[part] + headerLength(part) + (part < rows.length ? index.size(rows[part]) : 0);
    }
  }

  long length() {
    return starts[starts.length - 1];
  }

  long start(int part) {
    return starts[part];
  }

  int partAt(long position) {
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  int row(int part) {
    return rows[part % rows.length];
  }

  private int headerLength(int part) {
    if (part == 2 * rows.length) {
      return END + (hasZip64End() ? ZIP64_END + ZIP64_LOCATOR : 0);
    }
    return (part < rows.length ? LOCAL_HEADER : CENTRAL_HEADER)
        + index.nameLength(row(part))
        + TIMESTAMP_EXTRA
        + zip64Length(part);
  }

  private int zip64Length(int part) {
    boolean large = index.size(row(part)) >= ZIP64_SIZE;
    if (part < rows.length) {
      return large ? ZIP64_LOCAL_EXTRA : 0;
    }
    return large || starts[part - rows.length] >= ZIP64_SIZE ? ZIP64_CENTRAL_EXTRA : 0;
  }

  private boolean hasZip64End() {
    return rows.length >= ZIP64_COUNT || starts[2 * rows.length] >= ZIP64_SIZE;
  }

  /** Copies what a part's header has from a position in the zip on, and returns how many bytes. */
  int copyHeader(int part, long position, byte[] buffer, int offset, int most) {
    int length = headerLength(part);
    long skipped = position - starts[part];
    if (skipped >= length) {
      return 0;
    } else if (skipped == 0 && length <= most) {
      writeHeader(part, new Output(buffer, offset));
      return length;
    }
    byte[] header = new byte[length];
    writeHeader(part, new Output(header, 0));
    int count = (int) Math.min(most, length - skipped);
    System.arraycopy(header, (int) skipped, buffer, offset, count);
    return count;
  }

  private void writeHeader(int part, Output out) {
    if (part == 2 * rows.length) {
      writeEnd(out);
      return;
    }
    boolean central = part >= rows.length;
    int row = row(part);
    int extra = zip64Length(part);
    long size = index.size(row);
    long local = starts[part % rows.length];
    if (central) {
      out.u32(0x02014b50).u16(ZIP64_VERSION);
    } else {
      out.u32(0x04034b50);
    }
    out.u16(extra > 0 ? ZIP64_VERSION : 10).u16(UTF8_NAMES).u16(ZipEntry.STORED);
    out.u32(dosTime(index.time(row))).u32(index.crc(row));
    out.u32(extra > 0 ? ZIP64_SIZE : size).u32(extra > 0 ? ZIP64_SIZE : size);
    out.u16(index.nameLength(row)).u16(TIMESTAMP_EXTRA + extra);
    if (central) {
      // No comment, the first disk, no attributes.
      out.u16(0).u64(0).u32(extra > 0 ? ZIP64_SIZE : local);
    }
    out.at += index.copyName(row, out.bytes, out.at);
    // The exact time, so that the zone need not be read before the application can set it.
    out.u16(0x5455)
        .u16(TIMESTAMP_EXTRA - 4)
        .u8(1)
        .u32(Math.max(0, Math.min(index.time(row) / 1000, Integer.MAX_VALUE)));
    if (extra > 0) {
      out.u16(1).u16(extra - 4).u64(size).u64(size);
      if (central) {
        out.u64(local);
      }
    }
  }

  private void writeEnd(Output out) {
    long directory = starts[rows.length];
    long end = starts[2 * rows.length];
    if (hasZip64End()) {
      out.u32(0x06064b50).u64(ZIP64_END - 12).u16(ZIP64_VERSION).u16(ZIP64_VERSION).u64(0);
      out.u64(rows.length).u64(rows.length).u64(end - directory).u64(directory);
      out.u32(0x07064b50).u32(0).u64(end).u32(1);
    }
    int count = Math.min(rows.length, ZIP64_COUNT);
    out.u32(0x06054b50).u32(0).u16(count).u16(count);
    out.u32(end - directory).u32(Math.min(directory, ZIP64_SIZE)).u16(0);
  }

  private int dosTime(long millis) {
    DosTime known = lastTime;
    if (known.millis() != millis) {
      LocalDateTime time = LocalDateTime.ofEpochSecond(millis / 1000, 0, ZoneOffset.UTC);
      int year = Math.max(0, Math.min(127, time.getYear() - 1980));
      known =
          new DosTime(
              millis,
              year << 25
                  | time.getMonthValue() << 21
                  | time.getDayOfMonth() << 16
                  | time.getHour() << 11
                  | time.getMinute() << 5
                  | time.getSecond() >> 1);
      lastTime = known;
    }
    return known.value();
  }

  /** Little-endian. In the interpreter, where a start-up runs, a ByteBuffer is much slower. */
  private static final class Output {
    final byte[] bytes;
    int at;

    Output(byte[] bytes, int at) {
      this.bytes = bytes;
      this.at = at;
    }

    Output u8(int value) {
      bytes[at++] = (byte) value;
      return this;
    }

    Output u16(int value) {
      bytes[at++] = (byte) value;
      bytes[at++] = (byte) (value >> 8);
      return this;
    }

    Output u32(long value) {
      return u16((int) value).u16((int) (value >> 16));
    }

    Output u64(long value) {
      return u32(value).u32(value >> 32);
    }
  }
}
