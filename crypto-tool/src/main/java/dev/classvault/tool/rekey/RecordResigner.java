package dev.classvault.tool.rekey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.Sequences;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads every valid record, presents them in a {@link ResigningReview}, and then signs exactly
 * those with the new keys. Implausibly high counters, which only a stolen key would have signed,
 * are reset; clients accept that because the key list is newer.
 */
final class RecordResigner {
  private static final int CODE_DIGITS = 32;

  private interface Step {
    void run() throws IOException;
  }

  /**
   * One record to sign or delete.
   *
   * @param signer null if the record is dropped
   * @param updateGuard updates the rollback state in keys/, before the store changes
   */
  private record Entry(
      StoredRecord<?> stored,
      String description,
      @Nullable Function<SigningKey, byte[]> signer,
      Step updateGuard) {}

  private final VerifiedStore store;
  private final RollbackGuard rollbackGuard;
  private final Set<String> dropped;
  private final List<String> names;
  private final Map<String, Entry> entries = new ConcurrentSkipListMap<>();
  private final List<RollbackGuard.HighWaterMark> implausibleMarks = new ArrayList<>();
  private final Set<String> appsToRotate = ConcurrentHashMap.newKeySet();

  /** {@code dropped} names records to delete rather than sign. */
  RecordResigner(VerifiedStore store, Set<String> dropped) throws IOException {
    this.store = store;
    this.rollbackGuard = store.rollbackGuard();
    this.dropped = dropped;
    this.names = recordNames();
    Parallel.forEach(
        "Reading licenses", store.names(StoreLayout.LICENSES), store.listener(), this::license);
    for (String app : store.apps()) {
      int released = 0;
      for (String id : store.names(StoreLayout.releases(app))) {
        released = Math.max(released, release(app, id));
      }
      for (String channel : store.channels(app)) {
        pointer(app, channel);
      }
      epoch(app, released);
    }
    for (String name : dropped) {
      if (!isDropped(name)) {
        throw Failure.usage(
            name + " is not a license, release or channel that an old key has signed.",
            "Give --drop a name from the list that `classvault keys replace` shows.");
      }
    }
  }

  private List<String> recordNames() throws IOException {
    List<String> prefixes = new ArrayList<>(List.of(StoreLayout.LICENSES));
    for (String app : store.apps()) {
      prefixes.addAll(List.of(StoreLayout.releases(app), StoreLayout.channels(app)));
    }
    List<String> found = new ArrayList<>();
    for (String prefix : prefixes) {
      store.names(prefix).forEach(name -> found.add(prefix + name));
    }
    return found;
  }

  private boolean isDropped(String name) {
    Entry entry = entries.get(name);
    return entry != null && entry.signer() == null;
  }

  ResigningReview review() {
    MessageDigest digest = Hash.digest();
    List<ReviewedRecord> records = new ArrayList<>();
    entries.forEach(
        (name, entry) -> {
          ReviewedRecord record =
              new ReviewedRecord(name, entry.description(), entry.signer() == null);
          records.add(record);
          digest.update(Hash.of(entry.stored().bytes()).bytes());
          digest.update(Hash.of(record.toString().getBytes(UTF_8)).bytes());
        });
    return new ResigningReview(records, Hash.fromBytes(digest.digest()).prefix(CODE_DIGITS));
  }

  void sign(SigningKey releaseKey, SigningKey licenseKey) throws IOException {
    for (RollbackGuard.HighWaterMark mark : implausibleMarks) {
      mark.forget();
    }
    // Apps first: the epoch record must require a rotation before a dropped license is deleted.
    for (String name : entries.keySet()) {
      if (name.startsWith(StoreLayout.APPS)) {
        sign(name, releaseKey);
      }
    }
    Parallel.forEach(
        "Signing licenses",
        entries.keySet().stream().filter(name -> name.startsWith(StoreLayout.LICENSES)).toList(),
        store.listener(),
        name -> sign(name, licenseKey));
    refuseIfAdded();
  }

  private void sign(String name, SigningKey key) throws IOException {
    Entry entry = Objects.requireNonNull(entries.get(name));
    entry.updateGuard().run();
    Function<SigningKey, byte[]> signer = entry.signer();
    if (signer == null) {
      store.unverified().delete(name);
      return;
    }
    byte[] signed = signer.apply(key);
    if (!Arrays.equals(signed, entry.stored().bytes())
        && !store.swap(name, entry.stored(), signed)) {
      throw changed(name);
    }
  }

  /**
   * Fails if a record was added after the review. It must not be signed unreviewed, and would be
   * invalid once its key is retired.
   */
  void refuseIfAdded() throws IOException {
    Set<String> reviewed = Set.copyOf(names);
    for (String name : recordNames()) {
      if (!reviewed.contains(name)) {
        throw changed(name);
      }
    }
  }

  private static Failure changed(String name) {
    return Failure.setUp(
        name + " was written after the list was made, and is not signed with a new key.",
        "Stop whoever else writes to the store, and run `classvault keys replace` again.");
  }

  private void epoch(String app, int released) throws IOException {
    StoredRecord<EpochRecord> stored = store.readOrWarn(() -> store.epoch(app));
    if (stored == null) {
      return;
    }
    Epochs epochs = new Epochs(store, app, KeyRole.RELEASE);
    EpochRecord epoch;
    String note = "";
    try {
      epoch = epochs.evaluate(released);
    } catch (Failure.BadData e) {
      // The epoch record, a release or a grant has an implausible epoch.
      EpochRecord trusted = epochs.recorded().atLeast(new EpochRecord(app, released, released));
      epoch =
          (epochs.isImplausible(stored.value()) ? trusted : trusted.atLeast(stored.value()))
              .owingRotation();
      note = ", restarted";
    }
    if (appsToRotate.contains(app)) {
      epoch = epoch.owingRotation();
    }
    String description =
        "epoch " + epoch.current() + note + (epoch.isRotationOwed() ? ", rotation owed" : "");
    entries.put(StoreLayout.epoch(app), new Entry(stored, description, epoch::sign, () -> {}));
  }

  /** Adds a release to the review. Returns its epoch, or 0 if it will not be re-signed. */
  private int release(String app, String id) throws IOException {
    StoredRecord<ReleaseRecord> stored = store.readOrWarn(() -> store.release(app, id));
    if (stored == null) {
      return 0;
    }
    ReleaseRecord release = stored.value();
    String name = StoreLayout.release(app, id);
    boolean drop =
        dropped.contains(name)
            || new Epochs(store, app, KeyRole.RELEASE).isImplausible(release.epoch());
    String description =
        "epoch "
            + release.epoch()
            + ", packed "
            + release.created()
            + ", version "
            + release.version();
    entries.put(name, new Entry(stored, description, drop ? null : release::sign, () -> {}));
    return drop ? 0 : release.epoch();
  }

  private void pointer(String app, String channel) throws IOException {
    RollbackGuard.HighWaterMark mark = rollbackGuard.pointer(app, channel);
    StoredRecord<Pointer> stored = store.readOrWarn(() -> store.pointer(app, channel));
    if (stored == null) {
      if (isImplausible(mark.get())) {
        implausibleMarks.add(mark);
      }
      return;
    }
    Pointer found = stored.value();
    String name = StoreLayout.pointer(app, channel);
    boolean drop = dropped.contains(name) || isDropped(StoreLayout.release(app, found.releaseId()));
    Pointer pointer =
        found.withRelease(resetIfImplausible(found.sequence()), found.release(), found.earlier());
    String description =
        "names release "
            + found.releaseId()
            + originNote(found.sequence(), mark.get())
            + (isImplausible(found.sequence()) ? ", sequence restarted" : "");
    Step updateGuard = drop ? mark::forget : () -> mark.set(pointer.sequence());
    entries.put(name, new Entry(stored, description, drop ? null : pointer::sign, updateGuard));
  }

  private void license(String id) throws IOException {
    StoredRecord<LicenseRecord> stored = store.readOrWarn(() -> store.license(id));
    if (stored == null) {
      return;
    }
    LicenseRecord found = rollbackGuard.withLatestTerms(stored.value());
    LicenseStatus status = LicenseStatus.of(found, store);
    LicenseTerms terms = found.terms();
    String description =
        status.state().word()
            + ", "
            + terms.app()
            + "/"
            + terms.channel()
            + ", expires "
            + Objects.toString(status.lastDay(), "never")
            + ", offline "
            + terms.offline()
            + "s, recheck "
            + terms.recheck()
            + "s"
            + (found.isRevoked()
                ? ""
                : originNote(found.sequence(), rollbackGuard.signedSequence(found)))
            + (found.hasUnknownFields() ? ", WITH UNKNOWN FIELDS" : "")
            + ", for "
            + terms.customer()
            + ", at "
            + String.join(" ", terms.servers());
    String name = StoreLayout.license(id);
    if (dropped.contains(name)) {
      appsToRotate.add(terms.app());
      entries.put(
          name,
          new Entry(
              stored, description, null, () -> rollbackGuard.revoke(id, store.clock().instant())));
      return;
    }
    LicenseRecord record = repaired(found, status.state() == LicenseStatus.State.REVOKED);
    Step updateGuard =
        () -> {
          if (record.sequence() != rollbackGuard.signedSequence(record)) {
            rollbackGuard.overwriteTerms(record);
          }
        };
    entries.put(name, new Entry(stored, description, record::sign, updateGuard));
  }

  private LicenseRecord repaired(LicenseRecord found, boolean revoked) throws IOException {
    LicenseTerms terms = found.terms();
    long keyList = store.keyList().value().sequence();
    if (terms.minimum().keyList() > keyList || isImplausible(terms.minimum().pointer())) {
      terms =
          terms.amended(
              terms.expires(), terms.offline(), terms.recheck(), new ChannelPosition(keyList, 0));
    }
    long sequence = resetIfImplausible(found.sequence());
    LicenseRecord record = found.withTerms(terms, sequence);
    Grant grant = found.grant();
    if (grant != null && revoked) {
      appsToRotate.add(terms.app());
      return record.revoked(Sequences.after(sequence, store.clock()));
    }
    if (grant != null
        && new Epochs(store, terms.app(), KeyRole.LICENSE).isImplausible(grant.epoch())) {
      record = record.withGrant(new Grant(0, grant.encapsulation(), grant.ciphertext()));
      appsToRotate.add(terms.app());
    }
    return record;
  }

  private static String originNote(long sequence, long remembered) {
    if (sequence == remembered) {
      return "";
    }
    return sequence > remembered ? ", CHANGED ELSEWHERE" : ", ROLLED BACK";
  }

  private boolean isImplausible(long sequence) {
    return Sequences.isImplausible(sequence, store.clock());
  }

  private long resetIfImplausible(long sequence) {
    return isImplausible(sequence) ? store.clock().millis() : sequence;
  }
}
