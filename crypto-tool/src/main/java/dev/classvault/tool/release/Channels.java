package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.proto.wire.Limits;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.records.NameCollisions;
import dev.classvault.tool.records.Sequences;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Updates one app's channel pointers. Every update has a higher sequence, including a rollback. */
public final class Channels {
  private final VerifiedStore store;
  private final String app;
  private final Releases releases;

  public Channels(VerifiedStore store, String app) {
    this.store = store;
    this.app = app;
    this.releases = new Releases(store, app);
  }

  /** Points a channel at a release, which is identified as for {@link Releases#find}. */
  public ReleaseRecord promote(String release, String channel) throws IOException {
    NameCollisions.channel(store, app, channel);
    String id = releases.find(release).id();
    boolean isNew = !store.channels(app).contains(channel);
    if (isNew && releases.matching(channel).stream().anyMatch(other -> !other.id().equals(id))) {
      throw Failure.usage(
          channel + " is a release of " + app + ", and not a channel.",
          "Name the release first, and its channel with --channel.");
    }
    try (StoreLease lease = StoreLease.acquireForPublishing(store, app)) {
      ReleaseRecord verified = verified(releases.find(id));
      setPointer(channel, verified, lease);
      if (isNew) {
        store.listener().notice(app + " had no channel " + channel + " until now.");
      }
      return verified;
    }
  }

  /** Like {@link #promote}, but the channel must exist. */
  public ReleaseRecord rollBackTo(String release, String channel) throws IOException {
    releases.pointer(channel);
    return promote(release, channel);
  }

  /**
   * Points the channel at the most recent of its former releases that is older than its current
   * one.
   */
  public ReleaseRecord rollBack(String channel) throws IOException {
    releases.pointer(channel);
    try (StoreLease lease = StoreLease.acquireForPublishing(store, app)) {
      while (true) {
        StoredRecord<Pointer> before = releases.pointer(channel);
        ReleaseRecord release = verified(previousRelease(before.value()));
        if (swap(channel, before, release, lease)) {
          return release;
        }
      }
    }
  }

  private ReleaseRecord previousRelease(Pointer pointer) throws IOException {
    ReleaseRecord current = releases.releaseOf(pointer).value();
    for (String id : pointer.earlier()) {
      StoredRecord<ReleaseRecord> release = store.release(app, id);
      if (release != null
          && release.value().created().isBefore(current.created())
          && !isRepackOf(current, release.value())) {
        return release.value();
      }
    }
    throw Failure.usage(
        "channel " + pointer.channel() + " of " + app + " has no older release to go back to.",
        "Name one from `classvault release list` with --to.");
  }

  /**
   * Whether {@code release} is a repack of {@code other}, after a rotation or as a repair. Each
   * repack is dated one millisecond after its predecessor.
   */
  private static boolean isRepackOf(ReleaseRecord release, ReleaseRecord other) {
    return release.version().equals(other.version())
        && release.created().isBefore(other.created().plusSeconds(1))
        && (!Names.isSnapshot(release.version()) || release.catalog().equals(other.catalog()));
  }

  private ReleaseRecord verified(ReleaseRecord release) throws IOException {
    Parallel.forEach(
        "Checking the release",
        new ReleaseContents(store, release).allObjects(),
        store.listener(),
        hash -> store.object(app, hash));
    return release;
  }

  void setPointer(String channel, ReleaseRecord release, StoreLease lease) throws IOException {
    boolean swapped = false;
    while (!swapped) {
      swapped = swap(channel, store.pointer(app, channel), release, lease);
    }
  }

  /** Whether a channel's pointer is missing or older than one that these keys have seen. */
  boolean isBehind(String channel, @Nullable StoredRecord<Pointer> pointer) throws IOException {
    return (pointer == null ? 0 : pointer.value().sequence())
        < store.rollbackGuard().pointer(app, channel).get();
  }

  private boolean swap(
      String channel,
      @Nullable StoredRecord<Pointer> before,
      ReleaseRecord release,
      StoreLease lease)
      throws IOException {
    RollbackGuard.HighWaterMark mark = store.rollbackGuard().pointer(app, channel);
    long last = Math.max(mark.get(), before == null ? 0 : before.value().sequence());
    if (last == Long.MAX_VALUE) {
      throw Sequences.exhausted("channel " + channel + " of " + app);
    }
    long sequence = Sequences.after(last, store.clock());
    List<String> earlier = List.of();
    if (before != null) {
      Pointer old = before.value();
      new SupersededReleases(store, app).record(old.releaseId());
      earlier =
          Stream.concat(Stream.of(old.releaseId()), old.earlier().stream())
              .filter(id -> !id.equals(release.id()))
              .limit(Limits.EARLIER_RELEASES)
              .toList();
    }
    Pointer pointer =
        before == null
            ? new Pointer(app, channel, sequence, release.hash(), earlier)
            : before.value().withRelease(sequence, release.hash(), earlier);
    byte[] signed = pointer.sign(store.signer(KeyRole.RELEASE));
    lease.check();
    if (!store.swap(StoreLayout.pointer(app, channel), before, signed)) {
      return false;
    }
    mark.raise(sequence);
    return true;
  }
}
