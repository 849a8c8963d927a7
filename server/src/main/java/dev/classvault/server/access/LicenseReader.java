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
import dev.classvault.server.content.StoreReader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads a token's standing from the store. The key list vouches for itself: the server pins no key,
 * and checks signatures to tell damage from a refusal. The client's checks are the ones that count.
 */
final class LicenseReader {
  private final StoreReader records;
  private final StoreReader unlisted;
  private final Signatures<KeyList> keyLists;
  private final Signatures<Pointer> pointers;
  private final Signatures<LicenseRecord> licenses;
  private final RollbackGuard history;
  private final LicenseFilter listed;

  LicenseReader(StoreReader records, StoreReader unlisted, long cacheBytes) {
    this.records = records;
    this.unlisted = unlisted;
    this.keyLists = new Signatures<>(cacheBytes / 8);
    this.pointers = new Signatures<>(cacheBytes / 8);
    this.licenses = new Signatures<>(cacheBytes / 2);
    // It holds the same records as the cache of their signatures, for the most part.
    this.history = new RollbackGuard(cacheBytes / 2);
    this.listed = new LicenseFilter(cacheBytes / 8);
  }

  /** Fails if there is none: such a store is not ready to say that a license is unknown. */
  CompletableFuture<Checked<KeyList>> keyList(StoreReader reader) {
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

  /** What looks damaged is read once more: `keys replace` may have come between two reads. */
  CompletableFuture<Standing> read(Hash token) {
    return readOnce(token)
        .thenCompose(standing -> isDamaged(standing) ? readOnce(token) : completedFuture(standing));
  }

  private static boolean isDamaged(Standing standing) {
    Checked<Pointer> pointer =
        standing instanceof Standing.Licensed licensed ? licensed.pointer() : null;
    return standing instanceof Standing.Unproven || (pointer != null && pointer.damage() != null);
  }

  private CompletableFuture<Standing> readOnce(Hash token) {
    String id = token.prefix(Names.LICENSE_ID_DIGITS);
    StoreReader reader = readerFor(id);
    CompletableFuture<Optional<byte[]>> stored = reader.read(StoreLayout.license(id));
    return keyList(reader)
        .thenCompose(
            keys ->
                stored.thenCompose(
                    found ->
                        found.isEmpty() ? unknown(keys) : judge(token, id, keys, found.get())));
  }

  /**
   * Ids that the store is not known to have wait in a queue of their own. When that fills, a
   * listing of the store lets every real license out of it.
   */
  private StoreReader readerFor(String id) {
    if (listed.mayContain(id)) {
      return records;
    }
    if (unlisted.isSaturated()) {
      listed.refresh(records);
    }
    return unlisted;
  }

  private static CompletableFuture<Standing> unknown(Checked<KeyList> keys) {
    Failure damage = keys.damage();
    return damage == null ? completedFuture(new Standing.Unknown()) : failedFuture(damage);
  }

  private CompletableFuture<Standing> judge(
      Hash token, String id, Checked<KeyList> keys, byte[] bytes) {
    Checked<LicenseRecord> license =
        licenses.check(id, bytes, keys.bytes(), () -> keys.get().license(bytes, id));
    Failure damage = license.damage();
    if (damage != null) {
      return completedFuture(new Standing.Unproven(keys.bytes(), bytes, damage));
    }
    if (!license.get().terms().tokenHash().equals(token)) {
      return unknown(keys);
    }
    listed.add(id);
    RollbackGuard.Proven latest = history.latest(id, new RollbackGuard.Proven(keys, license));
    if (!latest.license().get().isRevoked()
        && latest.keyList().get().sequence() > keys.get().sequence()) {
      return failedFuture(
          Failure.setUp("the store has gone back to an older key list.", "Bring it up to date."));
    }
    return standing(latest.keyList(), latest.license());
  }

  private CompletableFuture<Standing> standing(
      Checked<KeyList> keys, Checked<LicenseRecord> license) {
    LicenseTerms terms = license.get().terms();
    if (license.get().isRevoked()) {
      return completedFuture(new Standing.Revoked(keys, license));
    }
    return records
        .read(StoreLayout.pointer(terms.app(), terms.channel()))
        .thenApply(
            found ->
                new Standing.Licensed(
                    keys, license, found.map(stored -> pointer(keys, terms, stored)).orElse(null)));
  }

  private Checked<Pointer> pointer(Checked<KeyList> keys, LicenseTerms terms, byte[] bytes) {
    return pointers.check(
        StoreLayout.pointer(terms.app(), terms.channel()),
        bytes,
        keys.bytes(),
        () -> keys.get().pointer(bytes, terms.app(), terms.channel()));
  }
}
