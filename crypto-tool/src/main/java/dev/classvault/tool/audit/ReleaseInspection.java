package dev.classvault.tool.audit;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.release.ReleaseContents;
import dev.classvault.tool.release.Releases;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of a release, and how it differs from the previously packed one.
 *
 * @param changes null for the first release
 */
public record ReleaseInspection(
    Releases.Listed listed,
    ReleaseManifest manifest,
    List<RootSummary> roots,
    @Nullable Changes changes) {
  /**
   * One root.
   *
   * @param path where the application sees it, if it is protected
   * @param entries the number of files, not counting folders
   */
  public record RootSummary(
      String name, String path, boolean isPublic, int entries, long bytes, long storedBytes) {}

  /**
   * The names of the entries that differ, across all roots.
   *
   * @param newBytes the download size for a client that has the previous release
   */
  public record Changes(
      ReleaseRecord since,
      List<String> added,
      List<String> changed,
      List<String> removed,
      long newBytes) {}

  /**
   * Inspects a release, identified as for {@link Releases#find}, or the newest one if that is null.
   */
  public static ReleaseInspection of(VerifiedStore store, String app, @Nullable String release)
      throws IOException {
    Releases releases = new Releases(store, app);
    List<Releases.Listed> all = releases.list();
    List<String> ids = all.stream().map(listed -> listed.release().id()).toList();
    int place = release == null ? 0 : ids.indexOf(releases.find(release).id());
    if (place < 0 || all.isEmpty()) {
      throw VerifiedStore.unknownApp(app);
    }
    Snapshot now = new Snapshot(store, all.get(place).release());
    Changes changes =
        place + 1 < all.size()
            ? now.since(new Snapshot(store, all.get(place + 1).release()))
            : null;
    return new ReleaseInspection(all.get(place), now.manifest, now.roots, changes);
  }

  /** The entries and blocks of one release. */
  private static final class Snapshot {
    private record Content(long size, long crc) {}

    private final ReleaseRecord release;
    private final ReleaseManifest manifest;
    private final List<RootSummary> roots = new ArrayList<>();
    private final Map<String, List<Content>> entries = new TreeMap<>();
    private final Map<Hash, Integer> lengths = new HashMap<>();

    Snapshot(VerifiedStore store, ReleaseRecord release) throws IOException {
      this.release = release;
      ReleaseContents contents = new ReleaseContents(store, release);
      manifest = contents.manifest();
      for (Root root : manifest.allRoots()) {
        add(root, contents.index(root));
      }
    }

    private void add(Root root, Index index) {
      int count = 0;
      long bytes = 0;
      for (int row = 0; row < index.rows(); row++) {
        if (!index.isFolder(row)) {
          count++;
          bytes += index.size(row);
          entries
              .computeIfAbsent(index.name(row), name -> new ArrayList<>(1))
              .add(new Content(index.size(row), index.crc(row)));
        }
      }
      long stored = 0;
      for (Ref ref : Stream.concat(Stream.of(root.index()), index.blocks().stream()).toList()) {
        lengths.put(ref.hash(), ref.sealedLength());
        stored += ref.sealedLength();
      }
      String path = root.path().isEmpty() ? root.name() : root.path();
      roots.add(
          new RootSummary(root.name(), path, root.publicHash() != null, count, bytes, stored));
    }

    Changes since(Snapshot before) {
      return new Changes(
          before.release,
          names(name -> !before.entries.containsKey(name)),
          names(
              name ->
                  before.entries.containsKey(name)
                      && !Objects.equals(before.entries.get(name), entries.get(name))),
          before.names(name -> !entries.containsKey(name)),
          lengths.entrySet().stream()
              .filter(object -> !before.lengths.containsKey(object.getKey()))
              .mapToLong(Map.Entry::getValue)
              .sum());
    }

    private List<String> names(Predicate<String> wanted) {
      return entries.keySet().stream().filter(wanted).toList();
    }
  }
}
