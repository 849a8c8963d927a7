package dev.classvault.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.server.access.LicenseLookup;
import dev.classvault.server.content.AsyncStoreReader;
import dev.classvault.server.content.ObjectCache;
import dev.classvault.server.content.ReleaseCache;
import dev.classvault.server.content.ReleaseObjects;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.concurrent.CompletableFuture;

/** Reads the objects of one release for one request. The release may be pruned at any time. */
final class ReleaseObjectReader {
  private final ReleaseCache releases;
  private final ObjectCache objects;
  private final LicenseLookup.Licensed licensed;
  private final String app;
  private final String release;

  /** A soft reference, so that a stalled client cannot retain what the cache has evicted. */
  private volatile Reference<ReleaseObjects> loaded = new SoftReference<>(null);

  ReleaseObjectReader(
      ReleaseCache releases, ObjectCache objects, LicenseLookup.Licensed licensed, String release) {
    this.releases = releases;
    this.objects = objects;
    this.licensed = licensed;
    this.app = licensed.terms().app();
    this.release = release;
  }

  CompletableFuture<ReleaseObjects> content() {
    ReleaseObjects kept = loaded.get();
    if (kept != null) {
      return completedFuture(kept);
    }
    return releases
        .content(licensed.keyList().get(), app, release)
        .thenApply(
            content -> {
              loaded = new SoftReference<>(content);
              return content;
            })
        .exceptionallyCompose(error -> requireRecord().thenCompose(present -> failedFuture(error)));
  }

  /** The stored bytes, or {@link ObjectCache#ABSENT}. */
  CompletableFuture<byte[]> object(Hash hash) {
    return content()
        .thenCompose(
            content -> content.holds(hash) ? stored(hash) : completedFuture(ObjectCache.ABSENT));
  }

  private CompletableFuture<byte[]> stored(Hash hash) {
    return objects
        .get(app, hash)
        .thenCompose(bytes -> bytes.length > 0 ? completedFuture(bytes) : missing(hash));
  }

  private CompletableFuture<byte[]> missing(Hash hash) {
    return requireRecord()
        .thenApply(
            present -> {
              AsyncStoreReader.warnOfDamage(StoreLayout.object(app, hash) + " is missing.");
              return ObjectCache.ABSENT;
            });
  }

  /**
   * Fails if the release's record is gone. For the channel's current release, which is never
   * pruned, that is store damage; for an older one it is a refusal.
   */
  private CompletableFuture<Void> requireRecord() {
    return releases
        .isGone(app, release)
        .thenAccept(
            gone -> {
              if (gone) {
                throw requireNonNull(licensed.pointer()).get().releaseId().equals(release)
                    ? AsyncStoreReader.missing(StoreLayout.release(app, release))
                    : new Reply.ReplacedException(Refusals.OTHER_CHANNEL);
              }
            });
  }
}
