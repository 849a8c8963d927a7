package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The blocks of one root, and which holds which class, by salted hashes of the names. */
public final class NameTable {
  /** A class, by {@link #hasher}, and the number of its block. */
  public record Row(long nameHash, int block) {}

  private final List<Hash> blocks;
  private final long[] nameHashes;
  private final long[] blockNumbers;

  private NameTable(Fields fields) {
    blocks = Hash.allFromBytes(fields.all(1));
    blockNumbers = fields.column(3);
    nameHashes = new long[blockNumbers.length];
    if (fields.bytes(2).length != 8L * nameHashes.length
        || Arrays.stream(blockNumbers).anyMatch(n -> n < 0 || n >= blocks.size())) {
      throw Fields.malformed("the columns of a name table disagree");
    }
    ByteBuffer.wrap(fields.bytes(2)).asLongBuffer().get(nameHashes);
  }

  /** Hashes the UTF-8 bytes of fully qualified names, for one thread. */
  public static ToLongFunction<byte[]> hasher(Secret salt) {
    return salt.nameHasher("class name");
  }

  /** The stored object. A multi-release class has a row for each variant. */
  public static byte[] encode(List<Hash> blocks, List<Row> rows) {
    List<Row> sorted = rows.stream().sorted(Comparator.comparingLong(Row::nameHash)).toList();
    ByteBuffer nameHashes = ByteBuffer.allocate(8 * sorted.size());
    sorted.forEach(row -> nameHashes.putLong(row.nameHash()));
    Message message = new Message();
    blocks.forEach(hash -> message.present(1, hash.bytes()));
    return Kind.NAME_TABLE.wrap(
        message
            .bytes(2, nameHashes.array())
            .column(3, sorted.stream().mapToLong(Row::block).toArray())
            .encode());
  }

  public static NameTable open(Hash hash, byte[] object) {
    return new NameTable(Catalog.proven(Kind.NAME_TABLE, hash, object));
  }

  public List<Hash> blocks() {
    return blocks;
  }

  /** The blocks that hold a class with this name, in the order of the rows given to encode. */
  public List<Hash> find(long nameHash) {
    int row = Arrays.binarySearch(nameHashes, nameHash);
    while (row > 0 && nameHashes[row - 1] == nameHash) {
      row--;
    }
    List<Hash> found = new ArrayList<>();
    for (; row >= 0 && row < nameHashes.length && nameHashes[row] == nameHash; row++) {
      found.add(blocks.get((int) blockNumbers[row]));
    }
    return found;
  }
}
