package dev.classvault.tool.license;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.NameCollisions;
import dev.classvault.tool.records.Sequences;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Issues, renews and lists licenses. Only listing takes time proportional to their number. */
public final class Licenses {
  private final VerifiedStore store;

  public Licenses(VerifiedStore store) {
    this.store = store;
  }

  /** Issues a license. The text written to {@code out} holds the only copy of its secret. */
  public LicenseStatus issue(LicenseRequest request, LicenseSink out) throws IOException {
    NameCollisions.channel(store, NameCollisions.app(store, request.app()), request.channel());
    SigningKey key = store.signer(KeyRole.LICENSE);
    while (true) {
      Secret secret = Secret.random();
      LicenseTerms terms = terms(request, secret);
      LicenseFile file = LicenseFile.create(store.keyList().bytes(), terms, key, secret);
      out.write(file.text());
      boolean recorded = false;
      try {
        LicenseRecordWriter writer = recordWriter(request.app());
        recorded =
            !store.rollbackGuard().isRevoked(terms.id())
                && writer.write(new LicenseRecord(terms, null, 0), null);
        if (recorded) {
          if (terms.minimum().pointer() == 0) {
            store
                .listener()
                .notice(
                    "channel "
                        + terms.channel()
                        + " of "
                        + terms.app()
                        + " has no release yet; check both names, or pack one before the customer starts.");
          }
          return hasRotatedSince(writer, terms)
              ? renew(terms.id(), new Renewal(null, null, null))
              : show(terms.id());
        }
      } finally {
        if (!recorded) {
          out.discard();
        }
      }
    }
  }

  private LicenseTerms terms(LicenseRequest request, Secret secret) throws IOException {
    RollbackGuard.HighWaterMark mark =
        store.rollbackGuard().pointer(request.app(), request.channel());
    StoredRecord<Pointer> pointer = store.pointer(request.app(), request.channel());
    long sequence = Math.max(mark.get(), pointer == null ? 0 : pointer.value().sequence());
    mark.raise(sequence);
    return request.terms(
        store, secret, new ChannelPosition(store.keyList().value().sequence(), sequence));
  }

  /** Changes the terms and grants the newest keys. The customer needs no new file. */
  public LicenseStatus renew(String id, Renewal renewal) throws IOException {
    while (true) {
      StoredRecord<LicenseRecord> stored = requireRecord(id);
      LicenseRecord latest = store.rollbackGuard().withLatestTerms(stored.value());
      LicenseTerms terms = renewal.apply(latest.terms());
      if (LicenseStatus.of(latest, store).state() == LicenseStatus.State.REVOKED) {
        throw Failure.refused(
            terms.title() + " was revoked, and cannot be renewed.", "Issue a new license.");
      }
      long sequence = renewal.changesTerms() ? nextSequence(latest) : latest.sequence();
      if (rewrite(latest.withTerms(terms, sequence), stored)) {
        return show(id);
      }
    }
  }

  private long nextSequence(LicenseRecord record) {
    if (record.sequence() == Long.MAX_VALUE) {
      throw Sequences.exhausted(record.terms().title());
    }
    return Sequences.after(record.sequence(), store.clock());
  }

  /**
   * Returns false if the caller must retry. A license that is still expired keeps its old grant,
   * since a new one would undo a rotation.
   */
  private boolean rewrite(LicenseRecord amended, StoredRecord<LicenseRecord> stored)
      throws IOException {
    LicenseTerms terms = amended.terms();
    if (terms.isExpiredAt(store.clock().instant().getEpochSecond())) {
      return LicenseRecordWriter.write(store, store.signer(KeyRole.LICENSE), amended, stored);
    }
    LicenseRecordWriter writer = recordWriter(terms.app());
    return writer.write(amended, stored) && !hasRotatedSince(writer, terms);
  }

  private LicenseRecordWriter recordWriter(String app) throws IOException {
    return new LicenseRecordWriter(store, app, epochs(app).ensureCurrent().pending());
  }

  /** Whether a rotation began after the grant was computed, and so may have missed this license. */
  private boolean hasRotatedSince(LicenseRecordWriter writer, LicenseTerms terms)
      throws IOException {
    return epochs(terms.app()).ensureCurrent().pending() > writer.epoch();
  }

  public LicenseStatus show(String id) throws IOException {
    return status(requireRecord(id).value());
  }

  private LicenseStatus status(LicenseRecord record) throws IOException {
    LicenseStatus status = LicenseStatus.of(record, store);
    String id = record.terms().id();
    if (status.state() == LicenseStatus.State.REVOKED && !record.isRevoked()) {
      store
          .listener()
          .notice(
              "the store still admits license "
                  + id
                  + "; run `classvault license revoke "
                  + id
                  + "` again.");
    } else if (!record.isRevoked()
        && store.rollbackGuard().signedSequence(record) > record.sequence()) {
      store
          .listener()
          .notice(
              "the store has lost the latest terms of license "
                  + id
                  + "; run `classvault license renew "
                  + id
                  + "`.");
    }
    return status;
  }

  /** The licenses in order of issue. A record that fails verification is skipped with a warning. */
  public List<LicenseStatus> list(@Nullable String app) throws IOException {
    Queue<LicenseStatus> found = new ConcurrentLinkedQueue<>();
    Parallel.forEach(
        "Reading licenses",
        store.names(StoreLayout.LICENSES),
        store.listener(),
        id -> {
          StoredRecord<LicenseRecord> stored = store.readOrWarn(() -> store.license(id));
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

  StoredRecord<LicenseRecord> requireRecord(String id) throws IOException {
    StoredRecord<LicenseRecord> stored = store.license(parseId(id));
    if (stored == null) {
      throw Failure.usage(
          "the store has no license " + id + ".", "Find its id with `classvault license list`.");
    }
    return stored;
  }

  static String parseId(String typed) {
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
    return new Epochs(store, app, KeyRole.LICENSE);
  }
}
