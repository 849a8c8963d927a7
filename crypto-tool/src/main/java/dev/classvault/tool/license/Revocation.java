package dev.classvault.tool.license;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Sequences;
import dev.classvault.tool.vault.StoredRecord;
import dev.classvault.tool.vault.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Revokes licenses, then rotates the epoch key of each affected app once. The epoch record is
 * marked as requiring a rotation before any license changes, so after a crash no release can be
 * packed until the rotation is done. It is idempotent.
 */
public final class Revocation {
  private final VerifiedStore vault;
  private final Licenses licenses;

  public Revocation(VerifiedStore vault) {
    this.vault = vault;
    this.licenses = new Licenses(vault);
  }

  /**
   * Returns the rotations by app.
   *
   * @param refused called for each license after all are revoked in the store, and before any
   *     rotation
   */
  public Map<String, Rotation.Result> run(Collection<String> ids, Consumer<LicenseTerms> refused)
      throws IOException {
    List<LicenseRecord> records = read(ids);
    Set<String> apps = new TreeSet<>();
    Set<String> granted = new TreeSet<>();
    for (LicenseRecord record : records) {
      vault.memory().revoke(record.terms().id(), vault.clock().instant());
      apps.add(record.terms().app());
      if (!record.isRevoked()) {
        granted.add(record.terms().app());
      }
    }
    Map<String, Integer> required = new TreeMap<>();
    for (String app : granted) {
      required.put(app, epochs(app).update(EpochRecord::owingRotation).required());
    }
    Parallel.forEach(
        "Revoking",
        records,
        vault.listener(),
        record -> removeGrant(record.terms().id(), required.getOrDefault(record.terms().app(), 0)));
    records.forEach(record -> refused.accept(record.terms()));

    Map<String, Rotation.Result> rotations = new TreeMap<>();
    for (String app : apps) {
      if (epochs(app).inSight(0).isRotationOwed()) {
        rotations.put(app, new Rotation(vault, app).run());
      }
    }
    return rotations;
  }

  /** Reads all records first, so that one wrong id leaves the store unchanged. */
  private List<LicenseRecord> read(Collection<String> typed) throws IOException {
    List<LicenseRecord> records = new ArrayList<>();
    for (String id : typed.stream().map(Licenses::checked).distinct().toList()) {
      try {
        records.add(licenses.require(id).value());
      } catch (Failure e) {
        // Record the revocation in keys/ anyway, so that a store that hides the record now cannot
        // get it a new epoch key later.
        vault.memory().revoke(id, vault.clock().instant());
        throw e.withProblem("nothing was revoked: " + e.problem());
      }
    }
    return records;
  }

  /**
   * Stores the license's record without its grant. {@code target} is the epoch that the license
   * must never get.
   */
  void removeGrant(String id, int target) throws IOException {
    while (true) {
      StoredRecord<LicenseRecord> stored = licenses.require(id);
      LicenseRecord record = vault.memory().latest(stored.value());
      Grant grant = record.grant();
      if (grant == null) {
        return;
      }
      if (grant.epoch() >= target) {
        // A concurrent rotation has already granted it that epoch, so a further rotation is
        // required.
        epochs(record.terms().app()).update(EpochRecord::owingRotation);
      }
      long sequence = Sequences.after(record.sequence(), vault.clock());
      byte[] revoked = record.revoked(sequence).sign(vault.signer(KeyRole.LICENSE));
      if (vault.swap(StoreLayout.license(id), stored, revoked)) {
        return;
      }
    }
  }

  private Epochs epochs(String app) {
    return licenses.epochs(app);
  }
}
