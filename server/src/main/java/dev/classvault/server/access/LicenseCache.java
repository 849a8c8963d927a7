package dev.classvault.server.access;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.server.content.AsyncStoreReader;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Looks up license tokens, either in the store or in a cache that is up to a second behind it. */
public final class LicenseCache {
  /** A license, and the time at which its read began. */
  private record Entry(LicenseLookup.Licensed licensed, long readNanos) {
    Duration timeToLive() {
      return LIFETIME.minusNanos(System.nanoTime() - readNanos);
    }
  }

  private static final Duration LIFETIME = Duration.ofSeconds(1);

  private final AsyncStoreReader records;
  private final LicenseReader reader;
  private final AsyncLoadingCache<Hash, @Nullable Entry> cache;

  /**
   * @param unlisted reads the records of tokens that are probably invalid
   */
  public LicenseCache(AsyncStoreReader records, AsyncStoreReader unlisted, long cacheBytes) {
    this.records = records;
    this.reader = new LicenseReader(records, unlisted, cacheBytes * 3 / 4);
    this.cache =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes / 4)
            .weigher((Hash token, Entry entry) -> entry.licensed().license().weight())
            .expireAfter(Expiry.writing((Hash token, Entry entry) -> entry.timeToLive()))
            .refreshAfterWrite(LIFETIME.dividedBy(2))
            .executor(Runnable::run)
            .buildAsync((token, executor) -> load(token));
  }

  /** Fails unless the store has a valid key list now. */
  public CompletableFuture<KeyList> keyList() {
    return reader.keyList(records).thenApply(CheckedRecord::get);
  }

  /** Looks the token up with reads that start after this call, and updates the cache. */
  public CompletableFuture<LicenseLookup> fresh(Hash token) {
    long start = System.nanoTime();
    return reader
        .read(token)
        .thenApply(
            lookup -> {
              if (lookup instanceof LicenseLookup.Licensed licensed) {
                cache.put(token, completedFuture(new Entry(licensed, start)));
              } else {
                cache.synchronous().invalidate(token);
              }
              return lookup;
            });
  }

  /**
   * The token's license, or empty if it has none or the store failed: {@link #fresh} then tells
   * which. It completes at once for a license in steady use, which is refreshed before it expires.
   */
  public CompletableFuture<Optional<LicenseLookup.Licensed>> cached(Hash token) {
    return cache.get(token).thenApply(entry -> Optional.ofNullable(entry).map(Entry::licensed));
  }

  /** Caffeine drops an entry that loads as null. */
  private CompletableFuture<@Nullable Entry> load(Hash token) {
    long start = System.nanoTime();
    return reader
        .read(token)
        .handle(
            (lookup, error) ->
                lookup instanceof LicenseLookup.Licensed licensed
                    ? new Entry(licensed, start)
                    : null);
  }
}
