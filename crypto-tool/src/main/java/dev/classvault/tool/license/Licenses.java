package dev.classvault.tool.license;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.license.LicenseRecord;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.trust.EpochRecord;
import dev.classvault.proto.trust.Pointer;
import dev.classvault.proto.trust.Position;
import dev.classvault.tool.keys.Memory;
import dev.classvault.tool.keys.Role;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Sequences;
import dev.classvault.tool.vault.Stored;
import dev.classvault.tool.vault.Vault;
import dev.classvault.tool.work.Disk;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The licenses of a store. Only listing them takes longer as they grow in number. */
public final class Licenses {
  private final Vault vault;

  public Licenses(Vault vault) {
    this.vault = vault;
  }

  /** Writes the customer's file, which holds the only copy of the license's secret. */
  public LicenseStatus issue(LicenseRequest request, Path out) throws IOException {
    if (Files.exists(out) && (!Files.isRegularFile(out) || Files.size(out) > 0)) {
      throw Failure.usage(
          out + " exists already, and may be the only copy of another license.",
          "Give --out the name of a new file.");
    }
    SigningKey key = vault.signer(Role.LICENSE);
    while (true) {
      Secret secret = Secret.random();
      LicenseTerms terms = terms(request, secret);
      LicenseFile file = LicenseFile.create(vault.keyList().bytes(), terms, key, secret);
      Disk.write(out, file.text().getBytes(US_ASCII), Disk.Access.OWNER);
      boolean recorded = false;
      try {
        Grantor grantor = grantor(request.app());
        recorded = !vault.memory().isRevoked(terms.id()) && grantor.write(terms, 0, null);
        if (recorded) {
          if (terms.minimum().pointer() == 0) {
            vault
                .listener()
                .notice(
                    "channel "
                        + terms.channel()
                        + " of "
                        + terms.app()
                        + " has no release yet; check both names, or pack one before the customer starts.");
          }
          return isOvertaken(grantor, terms)
              ? renew(terms.id(), new Renewal(null, null, null))
              : show(terms.id());
        }
      } finally {
        if (!recorded) {
          Files.delete(out);
        }
      }
    }
  }

  private LicenseTerms terms(LicenseRequest request, Secret secret) throws IOException {
    Memory.Mark mark = vault.memory().pointer(request.app(), request.channel());
    Stored<Pointer> pointer = vault.pointer(request.app(), request.channel());
    long sequence = Math.max(mark.get(), pointer == null ? 0 : pointer.value().sequence());
    mark.raise(sequence);
    return request.terms(vault, secret, new Position(vault.keyList().value().sequence(), sequence));
  }

  /** Changes the terms and grants the newest keys. The customer needs no new file. */
  public LicenseStatus renew(String id, Renewal renewal) throws IOException {
    while (true) {
      Stored<LicenseRecord> stored = require(id);
      LicenseTerms terms = renewal.apply(stored.value().terms());
      if (LicenseStatus.of(stored.value(), vault).state() == LicenseStatus.State.REVOKED) {
        throw Failure.refused(
            terms.title() + " was revoked, and cannot be renewed.", "Issue a new license.");
      }
      long sequence = stored.value().sequence();
      if (rewrite(
          terms,
          renewal.namesATerm() ? Sequences.after(sequence, vault.clock()) : sequence,
          stored)) {
        return show(id);
      }
    }
  }

  /** A license that stays expired keeps its old grant, or this would undo a rotation. */
  private boolean rewrite(LicenseTerms terms, long sequence, Stored<LicenseRecord> stored)
      throws IOException {
    if (terms.isExpiredAt(vault.clock().instant().getEpochSecond())) {
      LicenseRecord amended = new LicenseRecord(terms, stored.value().grant(), sequence);
      return vault.swap(
          StoreLayout.license(terms.id()), stored, amended.sign(vault.signer(Role.LICENSE)));
    }
    Grantor grantor = grantor(terms.app());
    return grantor.write(terms, sequence, stored) && !isOvertaken(grantor, terms);
  }

  private Grantor grantor(String app) throws IOException {
    return new Grantor(vault, app, epochs(app).settle().pending());
  }

  /** Whether a rotation began after the grant was made, and so may have passed the license by. */
  private boolean isOvertaken(Grantor grantor, LicenseTerms terms) throws IOException {
    return epochs(terms.app()).settle().pending() > grantor.epoch();
  }

  /** Refuses the license from now on. It is safe to repeat. */
  public LicenseStatus revoke(String id) throws IOException {
    vault.memory().revoke(checked(id), vault.clock().instant());
    // Once before, since a record without a grant no longer shows what it was given if this is
    // killed; and once after, for a rotation on another machine that granted it meanwhile.
    outrun(require(id).value().terms().app());
    LicenseTerms terms = removeGrant(id);
    outrun(terms.app());
    return new LicenseStatus(terms, LicenseStatus.State.REVOKED);
  }

  LicenseTerms removeGrant(String id) throws IOException {
    while (true) {
      Stored<LicenseRecord> stored = require(id);
      LicenseTerms terms = stored.value().terms();
      if (stored.value().isRevoked()) {
        return terms;
      }
      long sequence = Sequences.after(stored.value().sequence(), vault.clock());
      byte[] revoked = new LicenseRecord(terms, null, sequence).sign(vault.signer(Role.LICENSE));
      if (vault.swap(StoreLayout.license(terms.id()), stored, revoked)) {
        return terms;
      }
    }
  }

  /** Moves a rotation under way past the key that it may have given to a license now revoked. */
  void outrun(String app) throws IOException {
    epochs(app)
        .update(
            epoch ->
                epoch.pending() > epoch.current()
                    ? new EpochRecord(app, epoch.current(), epoch.pending() + 1)
                    : epoch);
  }

  public LicenseStatus show(String id) throws IOException {
    return status(require(id).value());
  }

  private LicenseStatus status(LicenseRecord record) {
    LicenseStatus status = LicenseStatus.of(record, vault);
    if (status.state() == LicenseStatus.State.REVOKED && !record.isRevoked()) {
      String id = record.terms().id();
      vault
          .listener()
          .notice(
              "the store still admits license "
                  + id
                  + "; run `classvault license revoke "
                  + id
                  + "` again.");
    }
    return status;
  }

  /** In order of issue. A record that does not verify is named in a notice, and left out. */
  public List<LicenseStatus> list(@Nullable String app) throws IOException {
    Queue<LicenseStatus> found = new ConcurrentLinkedQueue<>();
    Parallel.forEach(
        "Reading licenses",
        vault.names(StoreLayout.LICENSES),
        vault.listener(),
        id -> {
          Stored<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
          if (stored != null && (app == null || stored.value().terms().app().equals(app))) {
            found.add(status(stored.value()));
          }
        });
    return found.stream()
        .sorted(
            Comparator.comparingLong((LicenseStatus status) -> status.terms().issued())
                .thenComparing(status -> status.terms().id()))
        .toList();
  }

  private Stored<LicenseRecord> require(String id) throws IOException {
    Stored<LicenseRecord> stored = vault.license(checked(id));
    if (stored == null) {
      throw Failure.usage(
          "the store has no license " + id + ".", "Find its id with `classvault license list`.");
    }
    return stored;
  }

  private static String checked(String typed) {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    if (!Names.isLicenseId(id)) {
      throw Failure.usage(
          "\""
              + typed
              + "\" is not a license id, which has "
              + Names.LICENSE_ID_DIGITS
              + " hex digits.",
          "Find the id with `classvault license list`.");
    }
    return id;
  }

  Epochs epochs(String app) {
    return new Epochs(vault, app, Role.LICENSE);
  }
}
