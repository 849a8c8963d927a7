package dev.classvault.server.access;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseRecord;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.trust.KeyList;
import dev.classvault.proto.trust.Pointer;
import dev.classvault.server.content.StoreReader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads a token's standing from the store. The key list vouches for itself: the server pins no key,
 * and checks signatures to tell damage from a refusal. The client's checks are the ones that count.
 */
public final class LicenseReader {
  private static final int SMALL_CACHE_BYTES = 4 << 20;

  private final StoreReader reader;
  private final Signatures<KeyList> keyLists = new Signatures<>(SMALL_CACHE_BYTES);
  private final Signatures<Pointer> pointers = new Signatures<>(SMALL_CACHE_BYTES);
  private final Signatures<LicenseRecord> licenses;

  public LicenseReader(StoreReader reader, long cacheBytes) {
    this.reader = reader;
    this.licenses = new Signatures<>(cacheBytes);
  }

  /** Fails if there is none: such a store is not ready to say that a license is unknown. */
  public CompletableFuture<Checked<KeyList>> keyList() {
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
    CompletableFuture<Optional<byte[]>> stored = reader.read(StoreLayout.license(id));
    return keyList()
        .thenCompose(
            keys ->
                stored.thenCompose(
                    found ->
                        found.isEmpty() ? unknown(keys) : judge(token, id, keys, found.get())));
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
    LicenseTerms terms = license.get().terms();
    if (!terms.tokenHash().equals(token)) {
      return unknown(keys);
    }
    if (license.get().isRevoked()) {
      return completedFuture(new Standing.Revoked(keys, license));
    }
    return reader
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
