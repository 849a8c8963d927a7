package dev.classvault.server.content;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The value of an {@link AsyncCache} entry. Every caller that waited for the load gets it, but it
 * stays cached only if it is {@code cacheable}. An error travels as a value too, because Caffeine
 * logs a stack trace for each failed future, which would flood the log in an outage.
 */
record LoadResult<V>(@Nullable V value, @Nullable Throwable error, boolean cacheable) {
  static <V> LoadResult<V> of(V value, boolean cacheable) {
    return new LoadResult<>(value, null, cacheable);
  }

  private static <V> LoadResult<V> failed(Throwable error) {
    return new LoadResult<>(null, error, false);
  }

  /** The cached value, or else that of one load, which all concurrent callers share. */
  static <K, V> CompletableFuture<V> get(
      AsyncCache<K, LoadResult<V>> cache, K key, Supplier<CompletableFuture<LoadResult<V>>> load) {
    CompletableFuture<LoadResult<V>> entry =
        cache.get(key, (absent, executor) -> load.get().exceptionally(LoadResult::failed));
    return entry.thenApply(
        result -> {
          if (!result.cacheable) {
            cache.asMap().remove(key, entry);
          }
          return result.valueOrThrow();
        });
  }

  private V valueOrThrow() {
    if (error != null) {
      throw error instanceof CompletionException wrapped ? wrapped : new CompletionException(error);
    }
    return requireNonNull(value);
  }

  /** Zero unless it stays cached, so that it evicts nothing. */
  int weight(ToIntFunction<V> weigher) {
    return cacheable ? weigher.applyAsInt(requireNonNull(value)) : 0;
  }
}
