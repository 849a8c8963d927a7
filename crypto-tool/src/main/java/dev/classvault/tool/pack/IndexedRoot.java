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
 * A root whose blocks and index are encrypted, by this pack or an earlier one.
 *
 * @param publicHash the hash of the jar, if the root is public
 */
record IndexedRoot(Ref ref, Index index, @Nullable Hash publicHash) {
  /** The stored size of the index and its blocks. */
  long bytes() {
    Map<Hash, Integer> distinct = new HashMap<>();
    index.blocks().forEach(block -> distinct.put(block.hash(), block.sealedLength()));
    return ref.sealedLength() + distinct.values().stream().mapToLong(length -> length).sum();
  }

  /**
   * Builds the server's class-to-block table. A base class precedes its multi-release variants,
   * since a request without a block gets the first match. A public root is split as a jar and not
   * by class, so its classes are not listed.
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
