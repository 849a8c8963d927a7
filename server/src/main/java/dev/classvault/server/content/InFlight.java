package dev.classvault.server.content;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets all who want the same thing at the same time share one attempt to get it. */
public final class InFlight<K, V> {
  private final Map<K, CompletableFuture<V>> running = new ConcurrentHashMap<>();

  /** The running attempt for this key, or else a new one. */
  public CompletableFuture<V> join(K key, Supplier<CompletableFuture<V>> attempt) {
    CompletableFuture<V> mine = new CompletableFuture<>();
    CompletableFuture<V> other = running.putIfAbsent(key, mine);
    if (other != null) {
      return other;
    }
    var unused =
        CompletableFuture.completedFuture(attempt)
            .thenCompose(Supplier::get)
            .whenComplete(
                (value, error) -> {
                  running.remove(key);
                  if (error == null) {
                    mine.complete(value);
                  } else {
                    mine.completeExceptionally(error);
                  }
                });
    return mine;
  }
}
