package dev.classvault.proto.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.schema.IndexMessage;
import dev.classvault.proto.schema.PackageInfoMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Limits;
import dev.classvault.proto.wire.Message;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The entries of one root, by row, sorted by the UTF-8 bytes of their names. It is stored in
 * columns, with no object per entry, and takes about 40 bytes per row plus the name.
 *
 * <p>The blocks' plaintexts, concatenated, are the root's <em>content</em>: every entry in row
 * order, or for a public root the jar itself.
 */
public final class Index {
  /**
   * An entry to index. A folder's name ends in a slash, and every folder has a row.
   *
   * @param time milliseconds since 1970
   * @param position the entry's position in the original jar, so that listings keep the jar's order
   */
  public record Row(byte[] name, long size, int crc, long time, int position) {}

  private final byte[] names;
  private final long[] nameEnds;
  private final long[] contentEnds;
  private final byte[] crcs;
  private final long[] times;
  private final long[] positions;
  private final List<Ref> blocks = new ArrayList<>();
  private final long[] blockEnds;
  private final Map<String, PackageInfo> packages = new HashMap<>();

  /** The payload for rows that are sorted by {@code Arrays.compareUnsigned} of their names. */
  public static byte[] encode(List<Row> rows, List<Ref> blocks, List<PackageInfo> packages) {
    ByteArrayOutputStream names = new ByteArrayOutputStream();
    ByteBuffer crcs = ByteBuffer.allocate(4 * rows.size());
    for (Row row : rows) {
      names.writeBytes(row.name());
      crcs.putInt(row.crc());
    }
    IndexMessage message = new IndexMessage();
    message.names = names.toByteArray();
    message.nameLengths = rows.stream().mapToLong(row -> row.name().length).toArray();
    message.sizes = rows.stream().mapToLong(Row::size).toArray();
    message.crcs = crcs.array();
    message.timeSteps = deltas(rows.stream().mapToLong(Row::time).toArray());
    message.positionSteps = deltas(rows.stream().mapToLong(Row::position).toArray());
    blocks.forEach(block -> message.blocks.add(block.toMessage()));
    packages.forEach(info -> message.packages.add(info.toMessage()));
    return message.encode();
  }

  public Index(byte[] payload) {
    IndexMessage message = Message.parse(new IndexMessage(), payload);
    names = message.names;
    nameEnds = endOffsets(message.nameLengths);
    contentEnds = endOffsets(message.sizes);
    crcs = message.crcs;
    times = prefixSums(message.timeSteps);
    positions = prefixSums(message.positionSteps);
    int rows = nameEnds.length;
    if (start(nameEnds, rows) != names.length
        || contentEnds.length != rows
        || crcs.length != 4L * rows
        || times.length != rows
        || positions.length != rows) {
      throw Decoding.malformed("the columns of an index differ in length");
    }
    long[] lengths = new long[message.blocks.size()];
    for (int i = 0; i < lengths.length; i++) {
      Ref block = Ref.from(message.blocks.get(i));
      lengths[i] = block.plainLength();
      blocks.add(block);
    }
    blockEnds = endOffsets(lengths);
    for (PackageInfoMessage info : message.packages) {
      packages.put(info.name, PackageInfo.from(info));
    }
  }

  /** Replaces each value, in place, by its difference from the previous one. */
  private static long[] deltas(long[] values) {
    for (int i = values.length - 1; i > 0; i--) {
      values[i] -= values[i - 1];
    }
    return values;
  }

  /** The inverse of {@link #deltas}, also in place. */
  private static long[] prefixSums(long[] values) {
    for (int i = 1; i < values.length; i++) {
      values[i] += values[i - 1];
    }
    return values;
  }

  private static long[] endOffsets(long[] lengths) {
    for (long length : lengths) {
      if (length < 0 || length > Limits.ENTRY_BYTES) {
        throw Decoding.malformed("a length in an index is out of range");
      }
    }
    return prefixSums(lengths);
  }

  private static long start(long[] ends, int i) {
    return i == 0 ? 0 : ends[i - 1];
  }

  public int rows() {
    return nameEnds.length;
  }

  /** The row with this name, or a negative number as from {@link Arrays#binarySearch}. */
  public int find(byte[] name) {
    int low = 0;
    int high = nameEnds.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(
              names, (int) start(nameEnds, middle), (int) nameEnds[middle], name, 0, name.length);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }

  public String name(int row) {
    int start = (int) start(nameEnds, row);
    return new String(names, start, (int) nameEnds[row] - start, UTF_8);
  }

  /** In bytes of UTF-8. */
  public int nameLength(int row) {
    return (int) (nameEnds[row] - start(nameEnds, row));
  }

  /** Copies the name's UTF-8 bytes, and returns their number. */
  public int copyName(int row, byte[] target, int offset) {
    System.arraycopy(names, (int) start(nameEnds, row), target, offset, nameLength(row));
    return nameLength(row);
  }

  public boolean isFolder(int row) {
    return nameEnds[row] > 0 && names[(int) nameEnds[row] - 1] == '/';
  }

  /** Where the entry starts in the content of a protected root. */
  public long offset(int row) {
    return start(contentEnds, row);
  }

  public long size(int row) {
    return contentEnds[row] - offset(row);
  }

  public long crc(int row) {
    return Integer.toUnsignedLong(ByteBuffer.wrap(crcs).getInt(4 * row));
  }

  public long time(int row) {
    return times[row];
  }

  /** The rows in the order of the original jar. */
  public int[] originalOrder() {
    long[] keys = new long[rows()];
    for (int row = 0; row < keys.length; row++) {
      keys[row] = positions[row] << Integer.SIZE | row;
    }
    Arrays.sort(keys);
    int[] order = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      order[i] = (int) keys[i];
    }
    return order;
  }

  public List<Ref> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  public long contentLength() {
    return start(blockEnds, blockEnds.length);
  }

  /** The number of the block that holds this byte of the content. No block is empty. */
  public int blockAt(long offset) {
    int found = Arrays.binarySearch(blockEnds, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public long blockStart(int block) {
    return start(blockEnds, block);
  }

  public PackageInfo packageInfo(String packageName) {
    return packages.getOrDefault(packageName, packages.getOrDefault("", PackageInfo.NONE));
  }
}
