package dev.classvault.server.access;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.server.content.AsyncStoreReader;
import dev.classvault.server.content.InFlight;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The standing of tokens: as of now, or from a copy that is up to a second old. */
public final class LicenseCache {
  private record Copy(LicenseLookup.Licensed standing, long readNanos) {}

  private static final Duration LIFETIME = Duration.ofSeconds(1);

  private final AsyncStoreReader records;
  private final LicenseReader reader;
  private final InFlight<Hash, LicenseLookup> refreshing = new InFlight<>();
  private final Cache<Hash, Copy> copies;

  /**
   * @param unlisted reads for the tokens that are probably made up
   */
  public LicenseCache(AsyncStoreReader records, AsyncStoreReader unlisted, long cacheBytes) {
    this.records = records;
    this.reader = new LicenseReader(records, unlisted, cacheBytes * 3 / 4);
    this.copies =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes / 4)
            .weigher((Hash token, Copy copy) -> copy.standing().license().weight())
            .executor(Runnable::run)
            .build();
  }

  /** Fails unless the store has a sound key list now. */
  public CompletableFuture<KeyList> keyList() {
    return reader.keyList(records).thenApply(CheckedRecord::get);
  }

  /** From reads that start after this call. */
  public CompletableFuture<LicenseLookup> fresh(Hash token) {
    long start = System.nanoTime();
    return reader
        .read(token)
        .thenApply(
            standing -> {
              if (standing instanceof LicenseLookup.Licensed licensed) {
                copies.put(token, new Copy(licensed, start));
              } else {
                copies.invalidate(token);
              }
              return standing;
            });
  }

  /** Done at once for a license in steady use, whose copy is renewed before it runs out. */
  public CompletableFuture<LicenseLookup> recent(Hash token) {
    Copy copy = copies.getIfPresent(token);
    long age = copy == null ? Long.MAX_VALUE : System.nanoTime() - copy.readNanos();
    if (copy == null || age >= LIFETIME.toNanos()) {
      return refresh(token);
    }
    if (age >= LIFETIME.toNanos() / 2) {
      // If this fails, the request that finds the copy too old will report why.
      var unused = refresh(token);
    }
    return completedFuture(copy.standing());
  }

  private CompletableFuture<LicenseLookup> refresh(Hash token) {
    return refreshing.join(token, () -> fresh(token));
  }
}
