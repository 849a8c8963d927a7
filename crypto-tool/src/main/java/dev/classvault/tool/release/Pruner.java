package dev.classvault.tool.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Deletes one app's obsolete releases, and the objects that no remaining release refers to. */
public final class Pruner {
  /** What was removed, or would be. */
  public record Result(List<ReleaseRecord> removed, int kept, int objects, long bytes) {}

  private record Plan(List<ReleaseRecord> removed, Set<String> kept, List<Store.Item> garbage) {
    Result result() {
      long bytes = garbage.stream().mapToLong(Store.Item::size).sum();
      return new Result(removed, kept.size(), garbage.size(), bytes);
    }
  }

  private static final int MOST_WITHOUT_LEASE = 16;

  private final VerifiedStore store;
  private final String app;
  private final Duration keep;

  /**
   * Keeps each channel's current release, and those that were packed or superseded within {@code
   * keep}.
   */
  public Pruner(VerifiedStore store, String app, Duration keep) {
    this.store = store;
    this.app = Names.check("app", app);
    this.keep = keep;
  }

  public Result dryRun() throws IOException {
    requireApp();
    return plan().result();
  }

  public Result run() throws IOException {
    requireApp();
    try {
      return pruneWithLease();
    } catch (StoreLease.UnwritableException first) {
      return pruneFullStore(first);
    }
  }

  /**
   * Prunes a store that is too full even for the empty lease marker. No publisher can take a lease
   * then either, so while no lease is held, a few objects can be deleted without one to make room.
   */
  private Result pruneFullStore(StoreLease.UnwritableException first) throws IOException {
    Plan plan = plan();
    List<String> names = new ArrayList<>();
    plan.removed().forEach(release -> names.add(StoreLayout.release(app, release.id())));
    plan.garbage().forEach(item -> names.add(item.name()));
    for (int gone = 0; ; gone++) {
      try {
        Result rest = pruneWithLease();
        return gone == 0 ? rest : plan.result();
      } catch (StoreLease.UnwritableException stillFull) {
        if (gone == Math.min(MOST_WITHOUT_LEASE, names.size())
            || StoreLease.isAnyHeld(store, app)) {
          throw first.error();
        }
        store.unverified().delete(names.get(gone));
      }
    }
  }

  private Result pruneWithLease() throws IOException {
    try (StoreLease lease = StoreLease.acquireForPruning(store, app)) {
      Plan plan = plan();
      // Delete the records first, so that a crash leaves unreferenced objects and never a partial
      // release.
      for (ReleaseRecord release : plan.removed()) {
        lease.check();
        store.unverified().delete(StoreLayout.release(app, release.id()));
      }
      Parallel.forEach(
          "Removing objects",
          plan.garbage(),
          store.listener(),
          item -> {
            lease.check();
            store.unverified().delete(item.name());
          });
      new SupersededReleases(store, app).retain(plan.kept());
      return plan.result();
    }
  }

  private void requireApp() throws IOException {
    if (store.unverified().list(StoreLayout.app(app)).isEmpty()) {
      throw VerifiedStore.unknownApp(app);
    }
  }

  /** Fails on any damaged or missing record, since the objects that it needs are then unknown. */
  private Plan plan() throws IOException {
    Instant limit = store.clock().instant().minus(keep);
    Set<String> wanted = new SupersededReleases(store, app).after(limit);
    Releases releases = new Releases(store, app);
    for (String channel : store.channels(app)) {
      wanted.add(releases.on(channel).id());
    }
    List<ReleaseRecord> removed = new ArrayList<>();
    Set<String> kept = new HashSet<>();
    Set<String> needed = new HashSet<>();
    for (String id : store.names(StoreLayout.releases(app))) {
      StoredRecord<ReleaseRecord> stored = store.release(app, id);
      if (stored == null) {
        continue;
      }
      ReleaseRecord release = stored.value();
      if (wanted.contains(id) || release.created().isAfter(limit)) {
        kept.add(id);
        for (Hash hash : new ReleaseContents(store, release).allObjects()) {
          needed.add(StoreLayout.object(app, hash));
        }
      } else {
        removed.add(release);
      }
    }
    removed.sort(Comparator.comparing(ReleaseRecord::created));
    List<Store.Item> garbage =
        store.unverified().list(StoreLayout.objects(app)).stream()
            .filter(item -> !needed.contains(item.name()))
            .toList();
    return new Plan(removed, kept, garbage);
  }
}
