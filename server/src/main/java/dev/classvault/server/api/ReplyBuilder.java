package dev.classvault.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.server.access.CheckedRecord;
import dev.classvault.server.access.LicenseLookup;
import dev.classvault.server.content.AsyncStoreReader;
import dev.classvault.server.content.ObjectCache;
import dev.classvault.server.content.ReleaseCache;
import dev.classvault.server.content.ReleaseObjects;
import dev.classvault.server.monitor.AccessRecord;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Builds the replies to authorised requests. A launch response includes the first damaged record
 * and omits the rest, so that the client reports altered data instead of an outage.
 */
public final class ReplyBuilder {
  private static final byte[] NONE = {};
  private static final Reply NOT_HASHES =
      Reply.text(HttpResponseStatus.BAD_REQUEST, "The body must be hashes of 32 bytes each.");

  private final ReleaseCache releases;
  private final ObjectCache objects;

  public ReplyBuilder(ReleaseCache releases, ObjectCache objects) {
    this.releases = releases;
    this.objects = objects;
  }

  /**
   * Sends the unverified records. That is safe: only the token's holder knows the license id, and
   * the response has no release data.
   */
  static Reply damagedLaunch(Exchange exchange, LicenseLookup.Unverified stored) {
    AsyncStoreReader.warnOfUnverified(stored.failure());
    return Reply.launch(
        new LaunchResponse(
            stored.keyList(), stored.license(), NONE, NONE, NONE, exchange.epochSecond()));
  }

  CompletableFuture<Reply> launch(Exchange exchange, LicenseLookup.Licensed licensed) {
    CheckedRecord<Pointer> pointer = requireNonNull(licensed.pointer());
    Failure failure = pointer.failure();
    if (failure != null) {
      AsyncStoreReader.warnOfUnverified(failure);
      return completedFuture(Reply.launch(launch(exchange, licensed, NONE, NONE)));
    }
    String app = licensed.terms().app();
    String id = pointer.get().releaseId();
    exchange.setRelease(id);
    String have = exchange.path().release();
    // Encoded lazily, so that a stalled client retains no copy of the manifest.
    return releases
        .record(licensed.keyList().get(), app, id)
        .thenApply(
            stored ->
                Reply.object(
                    () ->
                        manifest(stored.verified(), app, id, have)
                            .thenApply(
                                manifest ->
                                    launch(exchange, licensed, stored.bytes(), manifest)
                                        .encode())));
  }

  private static LaunchResponse launch(
      Exchange exchange, LicenseLookup.Licensed licensed, byte[] release, byte[] manifest) {
    return new LaunchResponse(
        licensed.keyList().bytes(),
        licensed.license().bytes(),
        requireNonNull(licensed.pointer()).bytes(),
        release,
        manifest,
        exchange.epochSecond());
  }

  private CompletableFuture<byte[]> manifest(
      @Nullable ReleaseRecord release, String app, String id, @Nullable String have) {
    if (release == null || id.equals(have)) {
      return completedFuture(NONE);
    }
    Hash hash = release.manifestHash();
    return objects
        .get(app, hash)
        .thenCompose(
            bytes ->
                bytes.length > 0
                    ? completedFuture(bytes)
                    : failedFuture(AsyncStoreReader.missing(StoreLayout.object(app, hash))));
  }

  CompletableFuture<Reply> objects(Exchange exchange, LicenseLookup.Licensed licensed) {
    RequestPath path = exchange.path();
    ReleaseObjectReader reader =
        new ReleaseObjectReader(releases, objects, licensed, requireNonNull(path.release()));
    return reader
        .content()
        .thenApply(
            content ->
                path.kind() == AccessRecord.Kind.BLOCKS
                    ? many(reader, exchange.body())
                    : one(reader, content, path));
  }

  private static Reply one(ReleaseObjectReader reader, ReleaseObjects content, RequestPath path) {
    String className = path.className();
    Hash hash = className == null ? path.block() : content.blockOf(className, path.block());
    return hash == null ? Reply.MISSING_OBJECT : Reply.object(() -> reader.object(hash));
  }

  private static Reply many(ReleaseObjectReader reader, byte[] hashes) {
    if (hashes.length % Hash.LENGTH != 0) {
      return NOT_HASHES;
    }
    return Reply.objects(
        hashes.length / Hash.LENGTH,
        i -> {
          byte[] hash = Arrays.copyOfRange(hashes, i * Hash.LENGTH, (i + 1) * Hash.LENGTH);
          return reader.object(Hash.fromBytes(hash));
        });
  }
}
