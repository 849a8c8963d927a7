package dev.classvault.server.content;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A size-bounded cache of content-addressed objects. They are heap arrays, so responses can share
 * them without reference counting.
 */
public final class ObjectCache {
  /** Returned for an object that is not in the store. */
  public static final byte[] ABSENT = {};

  private record Key(String app, Hash hash) {}

  private static final Logger LOG = LoggerFactory.getLogger(ObjectCache.class);
  private static final int ENTRY_OVERHEAD = 160;

  /**
   * G1's default region size: the power of two from 1 to 32 MiB that gives at most 2,048 regions.
   */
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

  /** G1 allocates whole regions for a humongous array, which can double its real size. */
  private static int heapBytes(int length) {
    int bytes = length + ENTRY_OVERHEAD;
    return bytes < REGION_BYTES / 2 ? bytes : (bytes / REGION_BYTES + 1) * REGION_BYTES;
  }

  /**
   * The stored bytes, or {@link #ABSENT}. The future is already complete on a cache hit. Bytes that
   * do not match their hash are returned, so that the client can report them, but are not cached,
   * so that a repair takes effect at once.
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
