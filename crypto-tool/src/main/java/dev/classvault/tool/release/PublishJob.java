package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.pack.PackResult;
import dev.classvault.tool.pack.PackTarget;
import dev.classvault.tool.pack.PackedRelease;
import dev.classvault.tool.pack.Trainer;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.NameCollisions;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Publishes one release. It writes the objects, the manifest, the signed record and finally the
 * channel pointer. For an existing version it does only the missing steps, so a job can be retried.
 */
public final class PublishJob {
  /** Packs the input into a target. It may be called more than once. */
  public interface PackStep {
    PackedRelease into(PackTarget target, Trainer trainer) throws IOException;
  }

  private static final int LONGEST_VERSION = 200;

  private final VerifiedStore store;
  private final String app;
  private final String channel;
  private final PackStep packing;
  private final Trainer trainer;
  private final StorePackTarget target;
  private final ReleaseLog log;
  private final Epochs epochs;
  private final Channels channels;
  private @Nullable PackedRelease packed;
  private @Nullable InputComparison input;

  public PublishJob(
      VerifiedStore store, String app, String channel, PackStep packing, Trainer trainer)
      throws IOException {
    this.store = store;
    this.app = NameCollisions.app(store, app);
    this.channel = NameCollisions.channel(store, app, channel);
    this.packing = packing;
    this.trainer = trainer;
    this.target = new StorePackTarget(store, app, channel);
    this.log = new ReleaseLog(store, app);
    this.epochs = new Epochs(store, app, KeyRole.RELEASE);
    this.channels = new Channels(store, app);
  }

  /** A null version is derived from the current time. */
  public PublishResult run(@Nullable String typed) throws IOException {
    String version = typed == null ? null : checked(typed.strip());
    // Fail before packing if the key is retired, the pointer is damaged or a rotation is required.
    store.signer(KeyRole.RELEASE);
    store.pointer(app, channel);
    log.read();
    EpochRecord epoch = Epochs.refuseIfRotationRequired(epochs.evaluate(log.highestEpoch()));
    if (epoch.pending() > epoch.current()) {
      store
          .listener()
          .notice(
              "a key rotation of "
                  + app
                  + " has not finished; if it was killed, run `classvault keys rotate` and pack again.");
    }
    try (target) {
      if (version == null || log.withVersion(version).isEmpty()) {
        packed();
      } else {
        input();
      }
      while (true) {
        PublishResult published = attempt(version);
        if (published != null) {
          return published;
        }
      }
    }
  }

  private static String checked(String version) {
    if (version.isEmpty() || version.length() > LONGEST_VERSION) {
      throw Failure.usage(
          "the version is empty or longer than " + LONGEST_VERSION + " characters.",
          "Give one as in --version 1.4.0.");
    }
    return version;
  }

  /** One attempt to publish. Returns null if a concurrent pack added a release first. */
  private @Nullable PublishResult attempt(@Nullable String named) throws IOException {
    target.lease().check();
    log.readForAdding();
    Instant now = store.clock().instant();
    String version = named == null ? log.unusedVersion(now) : named;
    List<ReleaseRecord> used = log.withVersion(version);
    if (!used.isEmpty()) {
      ReleaseRecord newest = used.get(0);
      if (input().matches(newest)) {
        return publishAgain(used);
      }
      if (!Names.isSnapshot(version)) {
        throw Failure.usage(
            "version "
                + version
                + " of "
                + app
                + " is release "
                + newest.id()
                + ", which was packed from other input or with other options.",
            "Give a new --version, or one that ends in -SNAPSHOT.");
      }
      now = now.isAfter(newest.created()) ? now : newest.created().plusMillis(1);
    }
    return add(version, now, packed().manifest(), packed().catalog());
  }

  /**
   * Handles a repeated pack of the same input. {@code used} has the releases with its version,
   * newest first.
   */
  private @Nullable PublishResult publishAgain(List<ReleaseRecord> used) throws IOException {
    ReleaseRecord release = used.get(0);
    ReleaseContents contents = new ReleaseContents(store, release);
    boolean wasIntact = contents.removeDamaged();
    if (!wasIntact) {
      packed();
      store.listener().notice("release " + release.id() + " was damaged, and is packed again.");
    }
    StoredRecord<Pointer> pointer = store.pointer(app, channel);
    boolean isPointerLost = channels.isBehind(channel, pointer);
    if (pointer != null && hasMovedOn(pointer.value(), used)) {
      if (isPointerLost) {
        channels.setPointer(
            channel, new Releases(store, app).releaseOf(pointer.value()).value(), target.lease());
      }
      store
          .listener()
          .notice(
              "channel "
                  + channel
                  + " has moved on from version "
                  + release.version()
                  + ", and stays; `classvault release promote` would move it back.");
      return new PublishResult(release, channel, result(), true);
    }
    // A repack is dated just after the original, because rollback orders releases by time.
    Instant created = release.created().plusMillis(1);
    if (!wasIntact && !contents.removeDamaged()) {
      return add(release.version(), created, packed().manifest(), packed().catalog());
    }
    int epoch = epochs.forNewRelease(log.highestEpoch());
    if (release.epoch() < epoch) {
      return add(
          release.resealed(
              created, epoch, target.secret().epochKey(epoch), contents.manifestPayload()));
    }
    boolean isCurrent =
        !isPointerLost && pointer != null && pointer.value().release().equals(release.hash());
    if (!isCurrent) {
      channels.setPointer(channel, release, target.lease());
    }
    return new PublishResult(release, channel, result(), isCurrent && wasIntact);
  }

  /** Whether the channel pointed at this version before, and points at another now. */
  private static boolean hasMovedOn(Pointer pointer, List<ReleaseRecord> used) {
    List<ReleaseRecord> same = Names.isSnapshot(used.get(0).version()) ? used.subList(0, 1) : used;
    List<String> ids = same.stream().map(ReleaseRecord::id).toList();
    return !ids.contains(pointer.releaseId()) && ids.stream().anyMatch(pointer::admits);
  }

  private @Nullable PublishResult add(
      String version, Instant created, ReleaseManifest manifest, Hash catalog) throws IOException {
    // Read as late as possible, so that a rotation that finished during a long pack takes effect.
    int epoch = epochs.forNewRelease(log.highestEpoch());
    return add(
        ReleaseRecord.draft(
            app, version, created, epoch, target.secret().epochKey(epoch), manifest, catalog));
  }

  private @Nullable PublishResult add(ReleaseRecord.Draft draft) throws IOException {
    ReleaseRecord release = draft.release();
    target.put(release.manifestHash(), draft.manifest().bytes());
    byte[] signed = release.sign(store.signer(KeyRole.RELEASE));
    target.lease().check();
    if (!log.add(release, signed)) {
      return null;
    }
    channels.setPointer(channel, release, target.lease());
    return new PublishResult(release, channel, result(), false);
  }

  /** Packs the input and stores its objects, on the first call. */
  private PackedRelease packed() throws IOException {
    if (packed == null) {
      packed = packing.into(target, trainer);
    }
    return packed;
  }

  /** The input, prepared for comparison without writing to the store. */
  private InputComparison input() throws IOException {
    if (input == null && packed != null) {
      input = new InputComparison(store, packed, target);
    } else if (input == null) {
      DryRunPack dryRun = new DryRunPack(target);
      input = new InputComparison(store, dryRun.run(packing), dryRun);
    }
    return input;
  }

  private PackResult result() throws IOException {
    return (packed == null ? input().packed() : packed).result();
  }
}
