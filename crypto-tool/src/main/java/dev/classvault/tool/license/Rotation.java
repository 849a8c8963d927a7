package dev.classvault.tool.license;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseRecord;
import dev.classvault.proto.trust.EpochRecord;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Stored;
import dev.classvault.tool.vault.Vault;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.Collections;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Moves an app to a new epoch key that only its active licenses get. Releases go on under the old
 * key until the last license has the new one, so it can be killed and run again at any point.
 */
public final class Rotation {
  /**
   * The outcome.
   *
   * @param granted licenses that hold the new key
   * @param closed revoked and expired licenses, which do not
   * @param skipped records that no current key has signed
   */
  public record Result(int epoch, int granted, int closed, int skipped) {}

  private enum Outcome {
    GRANTED,
    CLOSED,
    SKIPPED,
    OTHER_APP
  }

  private final Vault vault;
  private final Licenses licenses;
  private final String app;

  public Rotation(Vault vault, String app) {
    this.vault = vault;
    this.licenses = new Licenses(vault);
    this.app = Names.check("app", app);
  }

  public Result run() throws IOException {
    if (vault.epoch(app) == null && !vault.memory().apps().contains(app)) {
      throw Vault.unknownApp(app);
    }
    Epochs epochs = licenses.epochs(app);
    EpochRecord epoch =
        epochs.update(
            now ->
                now.pending() > now.current()
                    ? now
                    : new EpochRecord(app, now.current(), now.current() + 1));
    while (true) {
      int target = epoch.pending();
      Grantor grantor = new Grantor(vault, app, target);
      Queue<Outcome> outcomes = new ConcurrentLinkedQueue<>();
      Parallel.forEach(
          "Granting epoch " + target,
          vault.names(StoreLayout.LICENSES),
          vault.listener(),
          id -> outcomes.add(visit(id, grantor)));
      epoch =
          epochs.update(
              now -> now.pending() == target ? new EpochRecord(app, target, target) : now);
      if (epoch.current() >= target) {
        return new Result(
            epoch.current(),
            Collections.frequency(outcomes, Outcome.GRANTED),
            Collections.frequency(outcomes, Outcome.CLOSED),
            Collections.frequency(outcomes, Outcome.SKIPPED));
      }
    }
  }

  private Outcome visit(String id, Grantor grantor) throws IOException {
    while (true) {
      Stored<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
      if (stored == null) {
        return Outcome.SKIPPED;
      }
      LicenseRecord record = stored.value();
      Grant grant = record.grant();
      if (!record.terms().app().equals(app)) {
        return Outcome.OTHER_APP;
      }
      if (grant == null) {
        vault.memory().revoke(id, vault.clock().instant());
        return Outcome.CLOSED;
      }
      LicenseStatus.State state = LicenseStatus.of(record, vault).state();
      if (state == LicenseStatus.State.REVOKED) {
        vault.listener().notice("the store had lost the revocation of license " + id + ".");
        if (grant.epoch() >= grantor.epoch()) {
          licenses.outrun(app);
        }
        licenses.removeGrant(id);
      }
      if (state != LicenseStatus.State.ACTIVE) {
        return Outcome.CLOSED;
      }
      if (grant.epoch() >= grantor.epoch()
          || grantor.write(record.terms(), record.sequence(), stored)) {
        return Outcome.GRANTED;
      }
    }
  }
}
