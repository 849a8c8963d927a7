package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.schema.NameTableMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Message;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The blocks of one root, and a map from salted hashes of class names to those blocks. */
public final class NameTable {
  /** The hash of a class's name, from {@link #hasher}, and the number of its block. */
  public record Row(long nameHash, int block) {}

  private final List<Hash> blocks;
  private final long[] nameHashes;
  private final long[] blockNumbers;

  private NameTable(NameTableMessage message) {
    blocks = Hash.allFromBytes(message.blocks);
    blockNumbers = message.blockNumbers;
    nameHashes = new long[blockNumbers.length];
    if (message.nameHashes.length != 8L * nameHashes.length
        || Arrays.stream(blockNumbers).anyMatch(n -> n < 0 || n >= blocks.size())) {
      throw Decoding.malformed("the columns of a name table disagree");
    }
    ByteBuffer.wrap(message.nameHashes).asLongBuffer().get(nameHashes);
  }

  /** Hashes the UTF-8 bytes of fully qualified names. The function is not thread-safe. */
  public static ToLongFunction<byte[]> hasher(Secret salt) {
    return salt.nameHasher("class name");
  }

  /** The stored object. A multi-release class has a row for each variant. */
  public static byte[] encode(List<Hash> blocks, List<Row> rows) {
    List<Row> sorted = rows.stream().sorted(Comparator.comparingLong(Row::nameHash)).toList();
    ByteBuffer nameHashes = ByteBuffer.allocate(8 * sorted.size());
    sorted.forEach(row -> nameHashes.putLong(row.nameHash()));
    NameTableMessage message = new NameTableMessage();
    blocks.forEach(hash -> message.blocks.add(hash.bytes()));
    message.nameHashes = nameHashes.array();
    message.blockNumbers = sorted.stream().mapToLong(Row::block).toArray();
    return Kind.NAME_TABLE.wrap(message.encode());
  }

  public static NameTable open(Hash hash, byte[] object) {
    return new NameTable(
        Message.parse(
            new NameTableMessage(), Catalog.verifiedPayload(Kind.NAME_TABLE, hash, object)));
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
