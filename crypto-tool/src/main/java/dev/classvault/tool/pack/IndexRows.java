package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.wire.Limits;
import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.InputArchive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows of a root's index: its entries and all their parent folders, sorted by name. */
final class IndexRows {
  /** Half of the index limit. The other half is for the remaining columns and the block list. */
  private static final int NAME_BYTES = Limits.INDEX_BYTES / 2;

  private record Listed(byte[] name, ArchiveEntry entry, int position) {}

  private final InputArchive archive;
  private final List<Listed> listed = new ArrayList<>();
  private long nameBytes;

  IndexRows(InputArchive archive) {
    this.archive = archive;
    Set<String> added = new HashSet<>();
    int position = 0;
    for (ArchiveEntry entry : archive.entries().values()) {
      add(entry, position);
      // A folder without an entry of its own gets the time and position of the first entry in it.
      String folder = parent(entry.name());
      while (!folder.isEmpty() && !archive.entries().containsKey(folder) && added.add(folder)) {
        add(ArchiveEntry.folder(folder, entry.time()), position);
        folder = parent(folder);
      }
      position++;
    }
    listed.sort((a, b) -> Arrays.compareUnsigned(a.name(), b.name()));
  }

  private static String parent(String name) {
    return name.substring(0, name.lastIndexOf('/', name.length() - 2) + 1);
  }

  private void add(ArchiveEntry entry, int position) {
    byte[] name = entry.name().getBytes(UTF_8);
    nameBytes += name.length;
    if (nameBytes > NAME_BYTES) {
      throw tooLarge(archive);
    }
    listed.add(new Listed(name, entry, position));
  }

  static Failure tooLarge(InputArchive archive) {
    return Failure.badData(
        "the names in "
            + archive.name()
            + " take more than "
            + (NAME_BYTES >> 20)
            + " MiB, the limit for one index.",
        "Split it into several jars.");
  }

  List<ArchiveEntry> entries() {
    return listed.stream().map(Listed::entry).toList();
  }

  /** Call this once every entry has been read. */
  List<Index.Row> rows() {
    return listed.stream()
        .map(
            row ->
                new Index.Row(
                    row.name(),
                    row.entry().size(),
                    row.entry().crc(),
                    row.entry().time(),
                    row.position()))
        .toList();
  }
}
