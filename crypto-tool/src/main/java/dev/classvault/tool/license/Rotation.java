package dev.classvault.tool.license;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.StoredRecord;
import dev.classvault.tool.vault.VerifiedStore;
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

  private final VerifiedStore vault;
  private final Licenses licenses;
  private final String app;

  public Rotation(VerifiedStore vault, String app) {
    this.vault = vault;
    this.licenses = new Licenses(vault);
    this.app = Names.check("app", app);
  }

  public Result run() throws IOException {
    if (vault.epoch(app) == null && !vault.memory().apps().contains(app)) {
      throw VerifiedStore.unknownApp(app);
    }
    Epochs epochs = licenses.epochs(app);
    EpochRecord epoch =
        epochs.update(now -> now.atLeast(new EpochRecord(app, now.current(), now.current() + 1)));
    while (true) {
      int target = epoch.pending();
      LicenseRecordWriter grantor = new LicenseRecordWriter(vault, app, target);
      Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
      Parallel.forEach(
          "Granting epoch " + target,
          vault.names(StoreLayout.LICENSES),
          vault.listener(),
          id -> outcomes.put(id, visit(id, grantor)));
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
        vault.memory().rotateOut(outcome.getKey());
      }
    }
    Collection<Outcome> all = outcomes.values();
    return new Result(
        epoch,
        Collections.frequency(all, Outcome.GRANTED),
        Collections.frequency(all, Outcome.REVOKED) + Collections.frequency(all, Outcome.EXPIRED),
        Collections.frequency(all, Outcome.SKIPPED));
  }

  private Outcome visit(String id, LicenseRecordWriter grantor) throws IOException {
    while (true) {
      StoredRecord<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
      if (stored == null) {
        return Outcome.SKIPPED;
      }
      if (!stored.value().terms().app().equals(app)) {
        return Outcome.OTHER_APP;
      }
      LicenseRecord record = vault.memory().latest(stored.value());
      Grant grant = record.grant();
      if (grant == null) {
        vault.memory().revoke(id, vault.clock().instant());
        return Outcome.REVOKED;
      }
      LicenseStatus.State state = LicenseStatus.of(record, vault).state();
      if (state == LicenseStatus.State.REVOKED) {
        vault.listener().notice("the store had lost the revocation of license " + id + ".");
        EpochRecord owed = new EpochRecord(app, 1, grantor.epoch(), grantor.epoch());
        licenses.epochs(app).update(now -> now.atLeast(owed));
        new Revocation(vault).removeGrant(id, grantor.epoch());
        return Outcome.REVOKED;
      }
      boolean isActive = state == LicenseStatus.State.ACTIVE;
      boolean done =
          (isActive && grant.epoch() < grantor.epoch())
              ? grantor.write(record, stored)
              : record.sequence() == stored.value().sequence()
                  || LicenseRecordWriter.write(
                      vault, vault.signer(KeyRole.LICENSE), record, stored);
      if (done) {
        return isActive ? Outcome.GRANTED : Outcome.EXPIRED;
      }
    }
  }
}
