package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.InputArchive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A root whose blocks and index are sealed, by this pack or an earlier one.
 *
 * @param publicHash of a public root's jar
 */
record IndexedRoot(Ref ref, Index index, @Nullable Hash publicHash) {
  /** The stored size of the index and its blocks. */
  long bytes() {
    Map<Hash, Integer> distinct = new HashMap<>();
    index.blocks().forEach(block -> distinct.put(block.hash(), block.sealedLength()));
    return ref.sealedLength() + distinct.values().stream().mapToLong(length -> length).sum();
  }

  /**
   * Lists a base class before its versioned variants, since a request by name alone gets the first.
   * A public root's classes lie in no one block, and are not listed.
   */
  byte[] nameTable(InputArchive archive, Secret salt) {
    ToLongFunction<byte[]> hasher = NameTable.hasher(salt);
    List<NameTable.Row> classes = new ArrayList<>();
    List<NameTable.Row> variants = new ArrayList<>();
    for (ArchiveEntry entry : archive.entries().values()) {
      if (publicHash == null && entry.isClass() && entry.size() > 0) {
        int block = index.blockAt(index.offset(index.find(entry.name().getBytes(UTF_8))));
        long nameHash = hasher.applyAsLong(entry.className().getBytes(UTF_8));
        (entry.isVersioned() ? variants : classes).add(new NameTable.Row(nameHash, block));
      }
    }
    classes.addAll(variants);
    return NameTable.encode(index.blocks().stream().map(Ref::hash).toList(), classes);
  }
}
