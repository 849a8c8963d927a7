package dev.classvault.server.content;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Objects that are named by their hash, in a cache of bounded size. They lie on the heap, where any
 * number of responses can share one without counting references.
 */
public final class ObjectCache {
  /** Stands for an object that the store lacks. */
  public static final byte[] ABSENT = {};

  private record Key(String app, Hash hash) {}

  private static final Logger LOG = LoggerFactory.getLogger(ObjectCache.class);
  private static final int ENTRY_OVERHEAD = 160;

  /** G1's default: the power of two, from 1 to 32 MiB, that gives at most 2,048 regions. */
  private static final int REGION_BYTES =
      (int)
          Math.min(
              32 << 20,
              2
                  * Long.highestOneBit(
                      Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 2048) - 1));

  private final AsyncStoreReader reader;
  private final AsyncCache<Key, LoadResult<byte[]>> cache;

  public ObjectCache(AsyncStoreReader reader, long maximumBytes) {
    this.reader = reader;
    this.cache =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .weigher(
                (Key key, LoadResult<byte[]> loaded) ->
                    loaded.weight(bytes -> heapBytes(bytes.length)))
            .executor(Runnable::run)
            .buildAsync();
  }

  /** G1 gives an array of half a region or more whole regions, which can double its cost. */
  private static int heapBytes(int length) {
    int bytes = length + ENTRY_OVERHEAD;
    return bytes < REGION_BYTES / 2 ? bytes : (bytes / REGION_BYTES + 1) * REGION_BYTES;
  }

  /**
   * The stored bytes, or {@link #ABSENT}; done at once on a hit. Bytes that fail their hash are
   * passed on, for the client to refuse by name, but never kept, so a repair takes effect at once.
   */
  public CompletableFuture<byte[]> get(String app, Hash hash) {
    return LoadResult.get(
        cache, new Key(app, hash), () -> load(StoreLayout.object(app, hash), hash));
  }

  private CompletableFuture<LoadResult<byte[]>> load(String name, Hash hash) {
    return reader
        .read(name)
        .thenApply(
            found -> {
              byte[] bytes = found.orElse(ABSENT);
              boolean intact = Hash.of(bytes).equals(hash);
              if (!intact && found.isPresent()) {
                LOG.warn("Object {} is altered. Run `classvault verify`.", name);
              }
              return LoadResult.of(bytes, intact);
            });
  }

  public long bytes() {
    return cache.synchronous().policy().eviction().orElseThrow().weightedSize().orElseThrow();
  }
}
