package dev.classvault.tool.license;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.Sequences;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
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
  private final VerifiedStore store;
  private final Licenses licenses;

  public Revocation(VerifiedStore store) {
    this.store = store;
    this.licenses = new Licenses(store);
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
      store.rollbackGuard().revoke(record.terms().id(), store.clock().instant());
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
        store.listener(),
        record -> removeGrant(record.terms().id(), required.getOrDefault(record.terms().app(), 0)));
    records.forEach(record -> refused.accept(record.terms()));

    Map<String, Rotation.Result> rotations = new TreeMap<>();
    for (String app : apps) {
      if (epochs(app).evaluate(0).isRotationOwed()) {
        rotations.put(app, new Rotation(store, app).run());
      }
    }
    return rotations;
  }

  /** Reads all records first, so that one wrong id leaves the store unchanged. */
  private List<LicenseRecord> read(Collection<String> typed) throws IOException {
    List<LicenseRecord> records = new ArrayList<>();
    for (String id : typed.stream().map(Licenses::parseId).distinct().toList()) {
      try {
        records.add(licenses.requireRecord(id).value());
      } catch (Failure e) {
        // Record the revocation in keys/ anyway, so that a store that hides the record now cannot
        // get it a new epoch key later.
        store.rollbackGuard().revoke(id, store.clock().instant());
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
      StoredRecord<LicenseRecord> stored = licenses.requireRecord(id);
      LicenseRecord record = store.rollbackGuard().withLatestTerms(stored.value());
      Grant grant = record.grant();
      if (grant == null) {
        return;
      }
      if (grant.epoch() >= target) {
        // A concurrent rotation has already granted it that epoch, so a further rotation is
        // required.
        epochs(record.terms().app()).update(EpochRecord::owingRotation);
      }
      long sequence = Sequences.after(record.sequence(), store.clock());
      byte[] revoked = record.revoked(sequence).sign(store.signer(KeyRole.LICENSE));
      if (store.swap(StoreLayout.license(id), stored, revoked)) {
        return;
      }
    }
  }

  private Epochs epochs(String app) {
    return licenses.epochs(app);
  }
}
