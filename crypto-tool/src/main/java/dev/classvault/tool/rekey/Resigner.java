package dev.classvault.tool.rekey;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseRecord;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.trust.EpochRecord;
import dev.classvault.proto.trust.Pointer;
import dev.classvault.proto.trust.Position;
import dev.classvault.proto.trust.ReleaseRecord;
import dev.classvault.tool.keys.Memory;
import dev.classvault.tool.keys.Role;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Sequences;
import dev.classvault.tool.vault.Stored;
import dev.classvault.tool.vault.Vault;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Signs every record that verifies with new keys. Counters that only a thief would have written
 * start again, which clients accept because the key list has moved on.
 */
final class Resigner {
  private static final long ABSURD_SEQUENCE = 1L << 32;

  private record Signature(byte[] bytes, String description) {}

  private interface Signer<T> {
    Signature sign(T record) throws IOException;
  }

  private final Vault vault;
  private final SigningKey releaseKey;
  private final SigningKey licenseKey;
  private final Queue<Vouched> vouched = new ConcurrentLinkedQueue<>();

  Resigner(Vault vault, SigningKey releaseKey, SigningKey licenseKey) {
    this.vault = vault;
    this.releaseKey = releaseKey;
    this.licenseKey = licenseKey;
  }

  List<Vouched> run() throws IOException {
    for (String app : vault.apps()) {
      resign(StoreLayout.epoch(app), () -> vault.epoch(app), this::epoch);
      for (String id : vault.names(StoreLayout.releases(app))) {
        resign(StoreLayout.release(app, id), () -> vault.release(app, id), this::release);
      }
      for (String channel : vault.channels(app)) {
        Memory.Mark mark = vault.memory().pointer(app, channel);
        if (mark.get() > ABSURD_SEQUENCE) {
          mark.set(0);
        }
        resign(StoreLayout.pointer(app, channel), () -> vault.pointer(app, channel), this::pointer);
      }
    }
    Parallel.forEach(
        "Signing licenses",
        vault.names(StoreLayout.LICENSES),
        vault.listener(),
        id -> resign(StoreLayout.license(id), () -> vault.license(id), this::license));
    return vouched.stream().sorted(Comparator.comparing(Vouched::name)).toList();
  }

  private <T> void resign(String name, Vault.Reader<T> reader, Signer<T> signer)
      throws IOException {
    for (Stored<T> stored = vault.orNotice(reader);
        stored != null;
        stored = vault.orNotice(reader)) {
      Signature signature = signer.sign(stored.value());
      if (Arrays.equals(signature.bytes(), stored.bytes())
          || vault.swap(name, stored, signature.bytes())) {
        vouched.add(new Vouched(name, signature.description()));
        return;
      }
    }
  }

  private Signature epoch(EpochRecord found) throws IOException {
    Epochs epochs = new Epochs(vault, found.app(), Role.RELEASE);
    boolean absurd = epochs.isAbsurd(found);
    EpochRecord epoch = absurd ? epochs.remembered() : found;
    return new Signature(
        epoch.sign(releaseKey), "epoch " + epoch.current() + (absurd ? ", restarted" : ""));
  }

  private Signature release(ReleaseRecord release) {
    return new Signature(
        release.sign(releaseKey), "version " + release.version() + ", packed " + release.created());
  }

  private Signature pointer(Pointer found) throws IOException {
    boolean absurd = found.sequence() > ABSURD_SEQUENCE;
    long seen = vault.memory().pointer(found.app(), found.channel()).get();
    Pointer pointer =
        absurd
            ? new Pointer(found.app(), found.channel(), seen + 1, found.release(), found.earlier())
            : found;
    return new Signature(
        pointer.sign(releaseKey),
        "names release " + pointer.releaseId() + (absurd ? ", sequence restarted" : ""));
  }

  private Signature license(LicenseRecord found) throws IOException {
    LicenseTerms terms = found.terms();
    long keyList = vault.keyList().value().sequence();
    if (terms.minimum().keyList() > keyList || terms.minimum().pointer() > ABSURD_SEQUENCE) {
      terms =
          terms.amended(
              terms.expires(), terms.offline(), terms.recheck(), new Position(keyList, 0));
    }
    LicenseStatus.State state = LicenseStatus.of(found, vault).state();
    Grant grant = state == LicenseStatus.State.REVOKED ? null : found.grant();
    if (grant != null && new Epochs(vault, terms.app(), Role.LICENSE).isAbsurd(grant.epoch())) {
      // No key is wrapped before the publisher has read the list. The next rotation does that.
      grant = new Grant(0, grant.encapsulation(), grant.ciphertext());
    }
    long sequence =
        Sequences.isAbsurd(found.sequence(), vault.clock())
            ? vault.clock().millis()
            : found.sequence();
    return new Signature(
        new LicenseRecord(terms, grant, sequence).sign(licenseKey),
        state.word() + ", " + terms.app() + ", " + terms.customer());
  }
}
