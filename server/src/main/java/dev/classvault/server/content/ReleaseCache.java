package dev.classvault.server.content;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.ReleaseRecord;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Caches the verified records and the object lists of releases. */
public final class ReleaseCache {
  /**
   * A release record as stored.
   *
   * @param verified null if no key in the list has signed it
   */
  public record Stored(KeyList keys, byte[] bytes, @Nullable ReleaseRecord verified) {}

  /** A record failed verification against a key list that has since been replaced in the store. */
  public static final class KeysChangedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private KeysChangedException() {}
  }

  private record Id(String app, String release) {}

  private static final int BYTES_PER_RECORD = 2 << 10;

  private final AsyncStoreReader reader;
  private final Cache<Id, Stored> records;
  private final AsyncCache<Id, LoadResult<ReleaseObjects>> contents;

  public ReleaseCache(AsyncStoreReader reader, long maximumBytes) {
    this.reader = reader;
    this.records =
        Caffeine.newBuilder()
            .maximumSize(maximumBytes / 8 / BYTES_PER_RECORD)
            .executor(Runnable::run)
            .build();
    // The weight is capped, so that a release larger than the cache is not reloaded for every
    // request.
    this.contents =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .weigher(
                (Id id, LoadResult<ReleaseObjects> loaded) ->
                    (int) Math.min(loaded.weight(ReleaseObjects::weight), maximumBytes / 2))
            .executor(Runnable::run)
            .buildAsync();
  }

  /**
   * The release's record. It is read again when the key list changes, since it may have been
   * re-signed.
   */
  public CompletableFuture<Stored> record(KeyList keys, String app, String release) {
    Id id = new Id(app, release);
    Stored cached = records.getIfPresent(id);
    if (cached != null && cached.keys().equals(keys)) {
      return CompletableFuture.completedFuture(cached);
    }
    return reader
        .require(StoreLayout.release(app, release))
        .thenCompose(
            bytes -> {
              try {
                Stored stored = new Stored(keys, bytes, keys.release(bytes, app, release));
                records.put(id, stored);
                return CompletableFuture.completedFuture(stored);
              } catch (Failure failure) {
                return reader
                    .require(StoreLayout.KEY_LIST)
                    .thenApply(list -> unverified(keys, list, id, bytes, failure));
              }
            });
  }

  /**
   * Whether the release's record is missing, which a prune deletes first. If so, the release is
   * evicted from this cache.
   */
  public CompletableFuture<Boolean> isGone(String app, String release) {
    CompletableFuture<Optional<byte[]>> stored = reader.read(StoreLayout.release(app, release));
    return stored.thenCompose(
        found -> {
          if (found.isPresent()) {
            return CompletableFuture.completedFuture(false);
          }
          // If the key list is missing too, the store is unmounted and the release was not pruned.
          return reader.require(StoreLayout.KEY_LIST).thenApply(keys -> forget(app, release));
        });
  }

  private boolean forget(String app, String release) {
    records.invalidate(new Id(app, release));
    contents.synchronous().invalidate(new Id(app, release));
    return true;
  }

  private static Stored unverified(
      KeyList keys, byte[] storedKeys, Id id, byte[] bytes, Failure failure) {
    if (!KeyList.verify(storedKeys, KeyList.claimedRootKey(storedKeys)).equals(keys)) {
      throw new KeysChangedException();
    }
    AsyncStoreReader.warnOfUnverified(
        failure.withProblem(
            StoreLayout.release(id.app(), id.release()) + ": " + failure.problem()));
    return new Stored(keys, bytes, null);
  }

  /**
   * The release's objects. The future is already complete on a cache hit. A release with an altered
   * record, catalog or name table has no objects, which a client reports as bad data instead of an
   * outage.
   */
  public CompletableFuture<ReleaseObjects> content(KeyList keys, String app, String release) {
    Id id = new Id(app, release);
    return LoadResult.get(
        contents,
        id,
        () ->
            record(keys, app, release)
                .thenCompose(stored -> load(id, stored.verified()))
                .exceptionally(ReleaseCache::nothingIfAltered)
                .thenApply(content -> LoadResult.of(content, content != ReleaseObjects.NOTHING)));
  }

  private static ReleaseObjects nothingIfAltered(Throwable error) {
    if (error.getCause() instanceof Failure.BadData failure) {
      AsyncStoreReader.warnOfDamage(failure.problem());
      return ReleaseObjects.NOTHING;
    }
    throw new CompletionException(error.getCause());
  }

  private CompletableFuture<ReleaseObjects> load(Id id, @Nullable ReleaseRecord release) {
    if (release == null) {
      return CompletableFuture.completedFuture(ReleaseObjects.NOTHING);
    }
    return object(id, release.catalog())
        .thenApply(bytes -> Catalog.open(release.catalog(), bytes))
        .thenCompose(catalog -> load(id, release, catalog));
  }

  private CompletableFuture<ReleaseObjects> load(Id id, ReleaseRecord release, Catalog catalog) {
    List<CompletableFuture<byte[]>> tables =
        catalog.nameTables().stream().map(hash -> object(id, hash)).toList();
    return CompletableFuture.allOf(tables.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            done -> {
              List<byte[]> stored = tables.stream().map(CompletableFuture::join).toList();
              return new ReleaseObjects(List.of(release.manifestHash()), catalog, stored);
            });
  }

  private CompletableFuture<byte[]> object(Id id, Hash hash) {
    return reader.require(StoreLayout.object(id.app(), hash));
  }
}
