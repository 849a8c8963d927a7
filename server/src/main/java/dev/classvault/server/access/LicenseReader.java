package dev.classvault.server.access;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.server.content.AsyncStoreReader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads and verifies the license of a token. The server pins no root key, so it accepts a
 * self-signed key list: it checks signatures only to tell a damaged store from a refused license.
 * Security rests on the client's verification.
 */
final class LicenseReader {
  private final AsyncStoreReader records;
  private final AsyncStoreReader unlisted;
  private final SignatureCache<KeyList> keyLists;
  private final SignatureCache<Pointer> pointers;
  private final SignatureCache<LicenseRecord> licenses;
  private final LicenseRollbackGuard rollbackGuard;
  private final KnownLicenseFilter knownIds;

  LicenseReader(AsyncStoreReader records, AsyncStoreReader unlisted, long cacheBytes) {
    this.records = records;
    this.unlisted = unlisted;
    this.keyLists = new SignatureCache<>(cacheBytes / 8);
    this.pointers = new SignatureCache<>(cacheBytes / 8);
    this.licenses = new SignatureCache<>(cacheBytes / 2);
    // The budgets overlap, because the guard mostly shares its records with the signature cache.
    this.rollbackGuard = new LicenseRollbackGuard(cacheBytes / 2);
    this.knownIds = new KnownLicenseFilter(cacheBytes / 8);
  }

  /**
   * Fails if the key list is missing. The store may then be unmounted, so a missing license must
   * not be reported as unknown.
   */
  CompletableFuture<CheckedRecord<KeyList>> keyList(AsyncStoreReader reader) {
    return reader
        .require(StoreLayout.KEY_LIST)
        .thenApply(
            bytes ->
                keyLists.check(
                    StoreLayout.KEY_LIST,
                    bytes,
                    bytes,
                    () -> KeyList.verify(bytes, KeyList.claimedRootKey(bytes))));
  }

  /**
   * Retries once after an invalid signature, because {@code keys replace} may have run between the
   * reads of the key list and the record.
   */
  CompletableFuture<LicenseLookup> read(Hash token) {
    return readOnce(token)
        .thenCompose(lookup -> isDamaged(lookup) ? readOnce(token) : completedFuture(lookup));
  }

  private static boolean isDamaged(LicenseLookup lookup) {
    CheckedRecord<Pointer> pointer =
        lookup instanceof LicenseLookup.Licensed licensed ? licensed.pointer() : null;
    return lookup instanceof LicenseLookup.Unverified
        || (pointer != null && pointer.failure() != null);
  }

  private CompletableFuture<LicenseLookup> readOnce(Hash token) {
    String id = token.prefix(Names.LICENSE_ID_DIGITS);
    AsyncStoreReader reader = readerFor(id);
    CompletableFuture<Optional<byte[]>> stored = reader.read(StoreLayout.license(id));
    return keyList(reader)
        .thenCompose(
            keys ->
                stored.thenCompose(
                    found ->
                        found.isEmpty() ? unknown(keys) : verify(token, id, keys, found.get())));
  }

  /**
   * Ids that are not known to exist use a separate queue, so that invalid tokens cannot delay
   * customers. When that queue is saturated, listing the store makes every real license known.
   */
  private AsyncStoreReader readerFor(String id) {
    if (knownIds.mayContain(id)) {
      return records;
    }
    if (unlisted.isSaturated()) {
      knownIds.refresh(records);
    }
    return unlisted;
  }

  private static CompletableFuture<LicenseLookup> unknown(CheckedRecord<KeyList> keys) {
    Failure failure = keys.failure();
    return failure == null ? completedFuture(new LicenseLookup.Unknown()) : failedFuture(failure);
  }

  private CompletableFuture<LicenseLookup> verify(
      Hash token, String id, CheckedRecord<KeyList> keys, byte[] bytes) {
    CheckedRecord<LicenseRecord> license =
        licenses.check(id, bytes, keys.bytes(), () -> keys.get().license(bytes, id));
    Failure failure = license.failure();
    if (failure != null) {
      return completedFuture(new LicenseLookup.Unverified(keys.bytes(), bytes, failure));
    }
    if (!license.get().terms().tokenHash().equals(token)) {
      return unknown(keys);
    }
    knownIds.add(id);
    LicenseRollbackGuard.VerifiedRecord latest =
        rollbackGuard.latest(id, new LicenseRollbackGuard.VerifiedRecord(keys, license));
    if (!latest.license().get().isRevoked()
        && latest.keyList().get().sequence() > keys.get().sequence()) {
      return failedFuture(
          Failure.setUp("the store has gone back to an older key list.", "Bring it up to date."));
    }
    return withPointer(latest.keyList(), latest.license());
  }

  private CompletableFuture<LicenseLookup> withPointer(
      CheckedRecord<KeyList> keys, CheckedRecord<LicenseRecord> license) {
    LicenseTerms terms = license.get().terms();
    if (license.get().isRevoked()) {
      return completedFuture(new LicenseLookup.Revoked(keys, license));
    }
    return records
        .read(StoreLayout.pointer(terms.app(), terms.channel()))
        .thenApply(
            found ->
                new LicenseLookup.Licensed(
                    keys, license, found.map(stored -> pointer(keys, terms, stored)).orElse(null)));
  }

  private CheckedRecord<Pointer> pointer(
      CheckedRecord<KeyList> keys, LicenseTerms terms, byte[] bytes) {
    return pointers.check(
        StoreLayout.pointer(terms.app(), terms.channel()),
        bytes,
        keys.bytes(),
        () -> keys.get().pointer(bytes, terms.app(), terms.channel()));
  }
}
