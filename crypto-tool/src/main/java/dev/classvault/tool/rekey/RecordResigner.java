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
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Sequences;
import dev.classvault.tool.vault.StoredRecord;
import dev.classvault.tool.vault.VerifiedStore;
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
   * @param remember updates the rollback state in keys/, before the store changes
   */
  private record Entry(
      StoredRecord<?> stored,
      String description,
      @Nullable Function<SigningKey, byte[]> signer,
      Step remember) {}

  private final VerifiedStore vault;
  private final RollbackGuard memory;
  private final Set<String> dropped;
  private final List<String> names;
  private final Map<String, Entry> entries = new ConcurrentSkipListMap<>();
  private final List<RollbackGuard.Mark> absurdMarks = new ArrayList<>();
  private final Set<String> appsToRotate = ConcurrentHashMap.newKeySet();

  /** {@code dropped} names records to delete rather than sign. */
  RecordResigner(VerifiedStore vault, Set<String> dropped) throws IOException {
    this.vault = vault;
    this.memory = vault.memory();
    this.dropped = dropped;
    this.names = recordNames();
    Parallel.forEach(
        "Reading licenses", vault.names(StoreLayout.LICENSES), vault.listener(), this::license);
    for (String app : vault.apps()) {
      int released = 0;
      for (String id : vault.names(StoreLayout.releases(app))) {
        released = Math.max(released, release(app, id));
      }
      for (String channel : vault.channels(app)) {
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
    for (String app : vault.apps()) {
      prefixes.addAll(List.of(StoreLayout.releases(app), StoreLayout.channels(app)));
    }
    List<String> found = new ArrayList<>();
    for (String prefix : prefixes) {
      vault.names(prefix).forEach(name -> found.add(prefix + name));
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
    for (RollbackGuard.Mark mark : absurdMarks) {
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
        vault.listener(),
        name -> sign(name, licenseKey));
    refuseIfAdded();
  }

  private void sign(String name, SigningKey key) throws IOException {
    Entry entry = Objects.requireNonNull(entries.get(name));
    entry.remember().run();
    Function<SigningKey, byte[]> signer = entry.signer();
    if (signer == null) {
      vault.store().delete(name);
      return;
    }
    byte[] signed = signer.apply(key);
    if (!Arrays.equals(signed, entry.stored().bytes())
        && !vault.swap(name, entry.stored(), signed)) {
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
    StoredRecord<EpochRecord> stored = vault.orNotice(() -> vault.epoch(app));
    if (stored == null) {
      return;
    }
    Epochs epochs = new Epochs(vault, app, KeyRole.RELEASE);
    EpochRecord epoch;
    String note = "";
    try {
      epoch = epochs.inSight(released);
    } catch (Failure.BadData e) {
      // The epoch record, a release or a grant has an implausible epoch.
      EpochRecord sound = epochs.remembered().atLeast(new EpochRecord(app, released, released));
      epoch =
          (epochs.isAbsurd(stored.value()) ? sound : sound.atLeast(stored.value())).owingRotation();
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
    StoredRecord<ReleaseRecord> stored = vault.orNotice(() -> vault.release(app, id));
    if (stored == null) {
      return 0;
    }
    ReleaseRecord release = stored.value();
    String name = StoreLayout.release(app, id);
    boolean drop =
        dropped.contains(name) || new Epochs(vault, app, KeyRole.RELEASE).isAbsurd(release.epoch());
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
    RollbackGuard.Mark mark = memory.pointer(app, channel);
    StoredRecord<Pointer> stored = vault.orNotice(() -> vault.pointer(app, channel));
    if (stored == null) {
      if (isAbsurd(mark.get())) {
        absurdMarks.add(mark);
      }
      return;
    }
    Pointer found = stored.value();
    String name = StoreLayout.pointer(app, channel);
    boolean drop = dropped.contains(name) || isDropped(StoreLayout.release(app, found.releaseId()));
    Pointer pointer =
        found.withRelease(restarted(found.sequence()), found.release(), found.earlier());
    String description =
        "names release "
            + found.releaseId()
            + origin(found.sequence(), mark.get())
            + (isAbsurd(found.sequence()) ? ", sequence restarted" : "");
    Step remember = drop ? mark::forget : () -> mark.set(pointer.sequence());
    entries.put(name, new Entry(stored, description, drop ? null : pointer::sign, remember));
  }

  private void license(String id) throws IOException {
    StoredRecord<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
    if (stored == null) {
      return;
    }
    LicenseRecord found = memory.latest(stored.value());
    LicenseStatus status = LicenseStatus.of(found, vault);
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
            + (found.isRevoked() ? "" : origin(found.sequence(), memory.signedSequence(found)))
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
          new Entry(stored, description, null, () -> memory.revoke(id, vault.clock().instant())));
      return;
    }
    LicenseRecord record = repaired(found, status.state() == LicenseStatus.State.REVOKED);
    Step remember =
        () -> {
          if (record.sequence() != memory.signedSequence(record)) {
            memory.restart(record);
          }
        };
    entries.put(name, new Entry(stored, description, record::sign, remember));
  }

  private LicenseRecord repaired(LicenseRecord found, boolean revoked) throws IOException {
    LicenseTerms terms = found.terms();
    long keyList = vault.keyList().value().sequence();
    if (terms.minimum().keyList() > keyList || isAbsurd(terms.minimum().pointer())) {
      terms =
          terms.amended(
              terms.expires(), terms.offline(), terms.recheck(), new ChannelPosition(keyList, 0));
    }
    long sequence = restarted(found.sequence());
    LicenseRecord record = found.withTerms(terms, sequence);
    Grant grant = found.grant();
    if (grant != null && revoked) {
      appsToRotate.add(terms.app());
      return record.revoked(Sequences.after(sequence, vault.clock()));
    }
    if (grant != null && new Epochs(vault, terms.app(), KeyRole.LICENSE).isAbsurd(grant.epoch())) {
      record = record.withGrant(new Grant(0, grant.encapsulation(), grant.ciphertext()));
      appsToRotate.add(terms.app());
    }
    return record;
  }

  private static String origin(long sequence, long remembered) {
    if (sequence == remembered) {
      return "";
    }
    return sequence > remembered ? ", CHANGED ELSEWHERE" : ", ROLLED BACK";
  }

  private boolean isAbsurd(long sequence) {
    return Sequences.isAbsurd(sequence, vault.clock());
  }

  private long restarted(long sequence) {
    return isAbsurd(sequence) ? vault.clock().millis() : sequence;
  }
}
