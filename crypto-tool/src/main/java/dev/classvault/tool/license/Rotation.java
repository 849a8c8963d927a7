package dev.classvault.tool.license;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Moves an app to a new epoch key, which only its active licenses are granted. Releases use the old
 * key until every such license has the new one, so a rotation can be killed and rerun at any point.
 */
public final class Rotation {
  /**
   * The outcome of a rotation.
   *
   * @param granted the number of licenses that have the new key
   * @param closed the number of revoked and expired licenses, which do not
   * @param skipped the number of records that no current key has signed
   */
  public record Result(int epoch, int granted, int closed, int skipped) {}

  private enum Outcome {
    GRANTED,
    REVOKED,
    EXPIRED,
    SKIPPED,
    OTHER_APP
  }

  private final VerifiedStore store;
  private final Licenses licenses;
  private final String app;

  public Rotation(VerifiedStore store, String app) {
    this.store = store;
    this.licenses = new Licenses(store);
    this.app = Names.check("app", app);
  }

  public Result run() throws IOException {
    if (store.epoch(app) == null && !store.rollbackGuard().apps().contains(app)) {
      throw VerifiedStore.unknownApp(app);
    }
    Epochs epochs = licenses.epochs(app);
    EpochRecord epoch =
        epochs.update(now -> now.atLeast(new EpochRecord(app, now.current(), now.current() + 1)));
    while (true) {
      int target = epoch.pending();
      LicenseRecordWriter writer = new LicenseRecordWriter(store, app, target);
      Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
      Parallel.forEach(
          "Granting epoch " + target,
          store.names(StoreLayout.LICENSES),
          store.listener(),
          id -> outcomes.put(id, visit(id, writer)));
      epoch =
          epochs.update(
              now ->
                  now.pending() == target
                      ? now.atLeast(new EpochRecord(app, target, target))
                      : now);
      if (epoch.current() >= target) {
        return finish(epoch.current(), outcomes);
      }
    }
  }

  private Result finish(int epoch, Map<String, Outcome> outcomes) throws IOException {
    for (Map.Entry<String, Outcome> outcome : outcomes.entrySet()) {
      if (outcome.getValue() == Outcome.REVOKED) {
        store.rollbackGuard().markRotatedOut(outcome.getKey());
      }
    }
    Collection<Outcome> all = outcomes.values();
    return new Result(
        epoch,
        Collections.frequency(all, Outcome.GRANTED),
        Collections.frequency(all, Outcome.REVOKED) + Collections.frequency(all, Outcome.EXPIRED),
        Collections.frequency(all, Outcome.SKIPPED));
  }

  private Outcome visit(String id, LicenseRecordWriter writer) throws IOException {
    while (true) {
      StoredRecord<LicenseRecord> stored = store.readOrWarn(() -> store.license(id));
      if (stored == null) {
        return Outcome.SKIPPED;
      }
      if (!stored.value().terms().app().equals(app)) {
        return Outcome.OTHER_APP;
      }
      LicenseRecord record = store.rollbackGuard().withLatestTerms(stored.value());
      Grant grant = record.grant();
      if (grant == null) {
        store.rollbackGuard().revoke(id, store.clock().instant());
        return Outcome.REVOKED;
      }
      LicenseStatus.State state = LicenseStatus.of(record, store).state();
      if (state == LicenseStatus.State.REVOKED) {
        store.listener().notice("the store had lost the revocation of license " + id + ".");
        EpochRecord owed = new EpochRecord(app, 1, writer.epoch(), writer.epoch());
        licenses.epochs(app).update(now -> now.atLeast(owed));
        new Revocation(store).removeGrant(id, writer.epoch());
        return Outcome.REVOKED;
      }
      boolean isActive = state == LicenseStatus.State.ACTIVE;
      boolean done =
          (isActive && grant.epoch() < writer.epoch())
              ? writer.write(record, stored)
              : record.sequence() == stored.value().sequence()
                  || LicenseRecordWriter.write(
                      store, store.signer(KeyRole.LICENSE), record, stored);
      if (done) {
        return isActive ? Outcome.GRANTED : Outcome.EXPIRED;
      }
    }
  }
}
