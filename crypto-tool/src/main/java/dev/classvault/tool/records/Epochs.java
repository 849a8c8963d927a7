package dev.classvault.tool.records;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.wire.Limits;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.RollbackGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads and updates an app's epoch numbers. They come from the epoch record, unless keys/ or other
 * objects in the store suggest that it is out of date; then an {@link EpochScan} reconstructs them.
 */
public final class Epochs {
  /** A store that is more than this many epochs ahead of the keys is taken to be forged. */
  private static final int MAX_EPOCH_JUMP = 1000;

  private final VerifiedStore store;
  private final RollbackGuard rollbackGuard;
  private final String app;
  private final KeyRole role;

  /** Updates are signed with the key that has this {@code role}. */
  public Epochs(VerifiedStore store, String app, KeyRole role) {
    this.store = store;
    this.rollbackGuard = store.rollbackGuard();
    this.app = app;
    this.role = role;
  }

  /** Returns the epoch record, after writing it if the app is new or the store was rolled back. */
  public EpochRecord ensureCurrent() throws IOException {
    return update(UnaryOperator.identity());
  }

  /** Applies a change by compare-and-swap, retrying on conflict, and returns the new record. */
  public EpochRecord update(UnaryOperator<EpochRecord> change) throws IOException {
    return update(change, 0, false);
  }

  /**
   * The epoch under which a new release is encrypted.
   *
   * @param released the highest epoch of the app's releases
   * @throws Failure if a rotation is required first
   */
  public int forNewRelease(int released) throws IOException {
    List<String> unrecorded = unrecordedRevocations();
    EpochRecord epoch =
        refuseIfRotationRequired(update(UnaryOperator.identity(), released, !unrecorded.isEmpty()));
    if (Files.isWritable(store.keyring().folder())) {
      // The scan has shown that they lack the current key. Record that, so that it need not run
      // again.
      for (String id : unrecorded) {
        rollbackGuard.markRotatedOut(id);
      }
    }
    return epoch.current();
  }

  /** The epochs that {@link #forNewRelease} would use, computed without writing to the store. */
  public EpochRecord evaluate(int released) throws IOException {
    while (true) {
      boolean unrecorded = !unrecordedRevocations().isEmpty();
      EpochRecord known = recorded();
      StoredRecord<EpochRecord> stored = store.epoch(app);
      EpochRecord epoch = evaluate(known, stored, released, unrecorded);
      // Retry if the record has changed, since a concurrent rotation would make it look stale.
      if (Arrays.equals(
          stored == null ? null : stored.bytes(), store.unverified().get(StoreLayout.epoch(app)))) {
        return epoch;
      }
    }
  }

  public static EpochRecord refuseIfRotationRequired(EpochRecord epoch) {
    if (epoch.isRotationOwed()) {
      throw Failure.setUp(
          "a key rotation of "
              + epoch.app()
              + " is owed: one has not finished since a revocation, or the store has lost it.",
          "Unless one is running, run `classvault keys rotate --app "
              + epoch.app()
              + "` where all the keys are.");
    }
    return epoch;
  }

  private EpochRecord update(UnaryOperator<EpochRecord> change, int released, boolean unrecorded)
      throws IOException {
    while (true) {
      // High-water marks are raised after the store is written. Reading them first ensures that a
      // concurrent update is not mistaken for a rollback.
      EpochRecord known = recorded();
      StoredRecord<EpochRecord> stored = store.epoch(app);
      EpochRecord found = stored == null ? first() : stored.value();
      EpochRecord highest = evaluate(known, stored, released, unrecorded);
      EpochRecord next = change.apply(highest);
      if (next.pending() > Limits.EPOCHS) {
        throw Failure.setUp(
            app + " has used all of its " + Limits.EPOCHS + " epochs.",
            "Publish it under another app name.");
      }
      if ((stored != null && next.equals(found))
          || store.swap(StoreLayout.epoch(app), stored, next.sign(store.signer(role)))) {
        if (highest.current() > found.current()) {
          store.listener().notice("the store had lost a key rotation of " + app + ".");
        }
        rollbackGuard.pendingEpoch(app).raise(next.pending());
        rollbackGuard.currentEpoch(app).raise(next.current());
        rollbackGuard.raiseLowestEpoch(app, Math.max(next.current(), next.required()));
        for (int passed = found.pending(); passed < next.pending(); passed++) {
          store.unverified().putIfAbsent(StoreLayout.passedEpoch(app, passed), new byte[0]);
        }
        return next;
      }
    }
  }

  private EpochRecord evaluate(
      EpochRecord known,
      @Nullable StoredRecord<EpochRecord> stored,
      int released,
      boolean unrecorded)
      throws IOException {
    EpochRecord found = requirePlausible(stored == null ? first() : stored.value());
    boolean isStale =
        stored == null
            || found.current() < Math.max(known.current(), released)
            || found.pending() < known.pending()
            || store.unverified().exists(StoreLayout.passedEpoch(app, found.pending()));
    EpochRecord highest = found.atLeast(known);
    return isStale || unrecorded || found.required() == 0
        ? requirePlausible(new EpochScan(store, app, isStale).reconstruct(highest))
        : highest;
  }

  /**
   * The licenses that these keys began to revoke, and for which the epoch record may not yet
   * require a rotation.
   */
  private List<String> unrecordedRevocations() throws IOException {
    List<String> ids = new ArrayList<>();
    for (String id : rollbackGuard.awaitingRotation()) {
      StoredRecord<LicenseRecord> stored = store.readOrWarn(() -> store.license(id));
      // A revoked record with a sequence above 0 was written after the required epoch was raised.
      if (stored != null
          && stored.value().terms().app().equals(app)
          && (!stored.value().isRevoked() || stored.value().sequence() == 0)) {
        ids.add(id);
      }
    }
    return ids;
  }

  private EpochRecord first() {
    return new EpochRecord(app, 1, 1, 1);
  }

  private EpochRecord requirePlausible(EpochRecord epoch) throws IOException {
    if (isImplausible(epoch)) {
      throw Failure.badData(
          "the epoch of "
              + app
              + " has jumped to "
              + epoch.pending()
              + ", far beyond what these keys have seen.",
          "If it was rotated that often, copy the keys from where that was done; if not, a signing key was stolen: run `classvault keys replace`.");
    }
    return epoch;
  }

  public EpochRecord recorded() throws IOException {
    int current = (int) Math.max(1, rollbackGuard.currentEpoch(app).get());
    int required = Math.max(1, rollbackGuard.lowestEpoch(app));
    int pending =
        (int) Math.max(Math.max(current, required), rollbackGuard.pendingEpoch(app).get());
    return new EpochRecord(app, current, pending, required);
  }

  public boolean isImplausible(EpochRecord epoch) throws IOException {
    return isImplausible(epoch.pending())
        || Math.max(epoch.current(), epoch.required()) > epoch.pending();
  }

  public boolean isImplausible(int epoch) throws IOException {
    return epoch > MAX_EPOCH_JUMP
        && epoch > Math.min(Limits.EPOCHS, recorded().pending() + MAX_EPOCH_JUMP);
  }
}
