package dev.classvault.server.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.NameTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Which objects belong to one release, and which block holds which class. */
public final class ReleaseObjects {
  private static final long BYTES_PER_OBJECT = 160;

  static final ReleaseObjects NOTHING =
      new ReleaseObjects(
          List.of(), new Catalog(Secret.random(), List.of(), List.of(), List.of()), List.of());

  private final List<NameTable> tables = new ArrayList<>();
  private final Map<Hash, NameTable> tableOfBlock = new HashMap<>();
  private final Set<Hash> otherObjects;
  private final int weight;

  // A hasher is not thread-safe, and each release has its own salt.
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<ToLongFunction<byte[]>> hasher;

  /** Verifies each name table against its hash in the catalog. */
  ReleaseObjects(List<Hash> manifest, Catalog catalog, List<byte[]> storedTables) {
    long bytes = 0;
    for (int i = 0; i < storedTables.size(); i++) {
      NameTable table = NameTable.open(catalog.nameTables().get(i), storedTables.get(i));
      tables.add(table);
      table.blocks().forEach(block -> tableOfBlock.putIfAbsent(block, table));
      bytes += 2L * storedTables.get(i).length + BYTES_PER_OBJECT * table.blocks().size();
    }
    otherObjects = new HashSet<>(catalog.objects());
    otherObjects.addAll(manifest);
    hasher = ThreadLocal.withInitial(() -> NameTable.hasher(catalog.salt()));
    weight = (int) Math.min(Integer.MAX_VALUE, bytes + BYTES_PER_OBJECT * otherObjects.size());
  }

  public boolean holds(Hash object) {
    return tableOfBlock.containsKey(object) || otherObjects.contains(object);
  }

  /**
   * Returns {@code wanted} if that block holds the class. If it is null, returns the first block in
   * class-path order that does. Null if there is no such block.
   */
  public @Nullable Hash blockOf(String className, @Nullable Hash wanted) {
    long nameHash = hasher.get().applyAsLong(className.getBytes(UTF_8));
    NameTable likely = wanted == null ? null : tableOfBlock.get(wanted);
    if (likely != null && likely.find(nameHash).contains(wanted)) {
      return wanted;
    }
    for (NameTable table : tables) {
      for (Hash block : table.find(nameHash)) {
        if (wanted == null || wanted.equals(block)) {
          return block;
        }
      }
    }
    return null;
  }

  /** The approximate heap size in bytes. */
  int weight() {
    return weight;
  }
}
