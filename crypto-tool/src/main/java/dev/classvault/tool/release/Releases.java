package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.records.NameCollisions;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds and verifies one app's releases. */
public final class Releases {
  /** A release, and the channels that point at it. */
  public record Listed(ReleaseRecord release, List<String> channels) {}

  private static final int SHORTEST_PREFIX = 6;

  private final VerifiedStore store;
  private final String app;

  public Releases(VerifiedStore store, String app) {
    this.store = store;
    this.app = Names.check("app", app);
  }

  /** All releases, newest first. A record that fails verification is skipped with a warning. */
  public List<Listed> list() throws IOException {
    List<Pointer> pointers = new ArrayList<>();
    for (String channel : store.names(StoreLayout.channels(app))) {
      StoredRecord<Pointer> pointer = store.readOrWarn(() -> store.pointer(app, channel));
      if (pointer != null) {
        pointers.add(pointer.value());
      }
    }
    List<String> ids = store.names(StoreLayout.releases(app));
    if (ids.isEmpty()) {
      throw VerifiedStore.unknownApp(app);
    }
    List<Listed> listed = new ArrayList<>();
    for (String id : ids) {
      List<String> channels =
          pointers.stream().filter(p -> p.releaseId().equals(id)).map(Pointer::channel).toList();
      StoredRecord<ReleaseRecord> release = store.readOrWarn(() -> store.release(app, id));
      if (release != null) {
        listed.add(new Listed(release.value(), channels));
      }
    }
    listed.sort(Comparator.comparing((Listed row) -> row.release().created()).reversed());
    return listed;
  }

  /**
   * Finds a release by id, version or id prefix. Among the releases of a snapshot version, or
   * repacks of one input, it returns the newest.
   */
  public ReleaseRecord find(String typed) throws IOException {
    if (Names.isReleaseId(typed)) {
      StoredRecord<ReleaseRecord> exact = store.release(app, typed);
      if (exact != null) {
        return exact.value();
      }
    }
    List<ReleaseRecord> matches = matching(typed);
    if (matches.isEmpty() || !isUnambiguous(matches)) {
      throw Failure.usage(
          app
              + " has "
              + (matches.isEmpty() ? "no release" : matches.size() + " releases")
              + " called \""
              + typed
              + "\".",
          "Give an id from `classvault release list --app " + app + "`.");
    }
    return matches.get(0);
  }

  private boolean isUnambiguous(List<ReleaseRecord> newestFirst) throws IOException {
    ReleaseRecord newest = newestFirst.get(0);
    for (ReleaseRecord other : newestFirst) {
      if (!other.version().equals(newest.version())
          || !(Names.isSnapshot(newest.version())
              || other.catalog().equals(newest.catalog())
              || haveSameContent(newest, other))) {
        return false;
      }
    }
    return true;
  }

  /** A release whose catalog is missing cannot run, so it does not make the version ambiguous. */
  private boolean haveSameContent(ReleaseRecord release, ReleaseRecord other) throws IOException {
    return !store.unverified().exists(StoreLayout.object(app, other.catalog()))
        || new ReleaseContents(store, release)
            .nameTables()
            .equals(new ReleaseContents(store, other).nameTables());
  }

  /** The releases with this version, or else with this id prefix, newest first. */
  List<ReleaseRecord> matching(String typed) throws IOException {
    List<ReleaseRecord> all = list().stream().map(Listed::release).toList();
    List<ReleaseRecord> versions =
        all.stream().filter(release -> release.version().strip().equals(typed.strip())).toList();
    return versions.isEmpty() && typed.length() >= SHORTEST_PREFIX
        ? all.stream().filter(release -> release.id().startsWith(typed)).toList()
        : versions;
  }

  /** A channel's pointer, which must exist and be no older than these keys have seen. */
  public StoredRecord<Pointer> pointer(String channel) throws IOException {
    long seen =
        store.rollbackGuard().pointer(app, NameCollisions.channel(store, app, channel)).get();
    StoredRecord<Pointer> pointer = store.pointer(app, channel);
    if ((pointer == null ? 0 : pointer.value().sequence()) < seen) {
      throw Failure.badData(
          StoreLayout.pointer(app, channel)
              + ": it is missing, or older than one that these keys have seen.",
          "Restore the store, or pack or promote a release to that channel.");
    }
    if (pointer == null) {
      throw Failure.usage(
          "channel " + channel + " of " + app + " has no release.",
          "Check both names, or pack or promote a release to it.");
    }
    return pointer;
  }

  /** The release that a pointer refers to. */
  public StoredRecord<ReleaseRecord> releaseOf(Pointer pointer) throws IOException {
    String name = StoreLayout.release(app, pointer.releaseId());
    StoredRecord<ReleaseRecord> release = store.release(app, pointer.releaseId());
    if (release == null) {
      throw VerifiedStore.missing(name);
    }
    if (!release.value().hash().equals(pointer.release())) {
      throw VerifiedStore.damaged(name, "it is not the release that the channel pointer names.");
    }
    return release;
  }

  public ReleaseRecord on(String channel) throws IOException {
    return releaseOf(pointer(channel).value()).value();
  }
}
