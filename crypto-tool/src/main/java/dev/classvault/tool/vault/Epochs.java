package dev.classvault.tool.vault;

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
  private static final int LONGEST_STEP = 1000;

  private final VerifiedStore vault;
  private final RollbackGuard memory;
  private final String app;
  private final KeyRole role;

  /** Updates are signed with the key that has this {@code role}. */
  public Epochs(VerifiedStore vault, String app, KeyRole role) {
    this.vault = vault;
    this.memory = vault.memory();
    this.app = app;
    this.role = role;
  }

  /** Returns the epoch record, after writing it if the app is new or the store was rolled back. */
  public EpochRecord settle() throws IOException {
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
  public int forSealing(int released) throws IOException {
    List<String> unrecorded = unrecordedRevocations();
    EpochRecord epoch =
        refuseIfOwed(update(UnaryOperator.identity(), released, !unrecorded.isEmpty()));
    if (Files.isWritable(vault.keyring().folder())) {
      // The scan has shown that they lack the current key. Record that, so that it need not run
      // again.
      for (String id : unrecorded) {
        memory.rotateOut(id);
      }
    }
    return epoch.current();
  }

  /** The epochs that {@link #forSealing} would use, computed without writing to the store. */
  public EpochRecord inSight(int released) throws IOException {
    while (true) {
      boolean unrecorded = !unrecordedRevocations().isEmpty();
      EpochRecord known = remembered();
      StoredRecord<EpochRecord> stored = vault.epoch(app);
      EpochRecord epoch = inSight(known, stored, released, unrecorded);
      // Retry if the record has changed, since a concurrent rotation would make it look stale.
      if (Arrays.equals(
          stored == null ? null : stored.bytes(), vault.store().get(StoreLayout.epoch(app)))) {
        return epoch;
      }
    }
  }

  public static EpochRecord refuseIfOwed(EpochRecord epoch) {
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
      EpochRecord known = remembered();
      StoredRecord<EpochRecord> stored = vault.epoch(app);
      EpochRecord found = stored == null ? first() : stored.value();
      EpochRecord highest = inSight(known, stored, released, unrecorded);
      EpochRecord next = change.apply(highest);
      if (next.pending() > Limits.EPOCHS) {
        throw Failure.setUp(
            app + " has used all of its " + Limits.EPOCHS + " epochs.",
            "Publish it under another app name.");
      }
      if ((stored != null && next.equals(found))
          || vault.swap(StoreLayout.epoch(app), stored, next.sign(vault.signer(role)))) {
        if (highest.current() > found.current()) {
          vault.listener().notice("the store had lost a key rotation of " + app + ".");
        }
        memory.pendingEpoch(app).raise(next.pending());
        memory.currentEpoch(app).raise(next.current());
        memory.raiseLowestEpoch(app, Math.max(next.current(), next.required()));
        for (int passed = found.pending(); passed < next.pending(); passed++) {
          vault.store().putIfAbsent(StoreLayout.passedEpoch(app, passed), new byte[0]);
        }
        return next;
      }
    }
  }

  private EpochRecord inSight(
      EpochRecord known,
      @Nullable StoredRecord<EpochRecord> stored,
      int released,
      boolean unrecorded)
      throws IOException {
    EpochRecord found = plausible(stored == null ? first() : stored.value());
    boolean isStale =
        stored == null
            || found.current() < Math.max(known.current(), released)
            || found.pending() < known.pending()
            || vault.store().exists(StoreLayout.passedEpoch(app, found.pending()));
    EpochRecord highest = found.atLeast(known);
    return isStale || unrecorded || found.required() == 0
        ? plausible(new EpochScan(vault, app, isStale).correct(highest))
        : highest;
  }

  /**
   * The licenses that these keys began to revoke, and for which the epoch record may not yet
   * require a rotation.
   */
  private List<String> unrecordedRevocations() throws IOException {
    List<String> ids = new ArrayList<>();
    for (String id : memory.awaitingRotation()) {
      StoredRecord<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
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

  private EpochRecord plausible(EpochRecord epoch) throws IOException {
    if (isAbsurd(epoch)) {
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

  public EpochRecord remembered() throws IOException {
    int current = (int) Math.max(1, memory.currentEpoch(app).get());
    int required = Math.max(1, memory.lowestEpoch(app));
    int pending = (int) Math.max(Math.max(current, required), memory.pendingEpoch(app).get());
    return new EpochRecord(app, current, pending, required);
  }

  public boolean isAbsurd(EpochRecord epoch) throws IOException {
    return isAbsurd(epoch.pending())
        || Math.max(epoch.current(), epoch.required()) > epoch.pending();
  }

  public boolean isAbsurd(int epoch) throws IOException {
    return epoch > LONGEST_STEP
        && epoch > Math.min(Limits.EPOCHS, remembered().pending() + LONGEST_STEP);
  }
}
