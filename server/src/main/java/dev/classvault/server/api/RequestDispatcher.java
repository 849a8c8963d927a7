package dev.classvault.server.api;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.server.access.CheckedRecord;
import dev.classvault.server.access.LicenseCache;
import dev.classvault.server.access.LicenseLookup;
import dev.classvault.server.access.RateLimiter;
import dev.classvault.server.content.AsyncStoreReader;
import dev.classvault.server.content.ReleaseCache;
import dev.classvault.server.monitor.AccessRecord.Kind;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Authorises each request and chooses its reply. It never blocks, and on a cache hit it answers on
 * the calling thread.
 */
public final class RequestDispatcher {
  private static final Reply ALIVE = Reply.text(HttpResponseStatus.OK, "ok");
  private static final Reply TOO_MANY =
      Reply.text(HttpResponseStatus.TOO_MANY_REQUESTS, "Too many requests with this license.");

  private final String apps;
  private final String liveness;
  private final String readiness;
  private final LicenseCache licenses;
  private final RateLimiter rateLimiter;
  private final ReplyBuilder replies;

  public RequestDispatcher(
      String pathPrefix, LicenseCache licenses, RateLimiter rateLimiter, ReplyBuilder replies) {
    this.apps = pathPrefix + Protocol.APPS;
    this.liveness = pathPrefix + "/healthz";
    this.readiness = pathPrefix + "/readyz";
    this.licenses = licenses;
    this.rateLimiter = rateLimiter;
    this.replies = replies;
  }

  /** The future fails if the store fails. The caller then sends {@link Reply#UNAVAILABLE}. */
  public CompletableFuture<Reply> answer(Exchange exchange) {
    String target = exchange.target();
    if (!target.startsWith(apps)) {
      return health(exchange, new QueryStringDecoder(target).rawPath());
    }
    exchange.setPath(RequestPath.parse(target.substring(apps.length())));
    Token token = Token.fromHeader(exchange.request().headers().get(HttpHeaderNames.AUTHORIZATION));
    if (token == null) {
      return completedFuture(Refusals.NO_TOKEN);
    }
    Hash hash = token.hash();
    if (exchange.path().kind() == Kind.LAUNCH) {
      return decideFromStore(exchange, hash);
    }
    // A refusal always needs a fresh read, since another replica may have answered the launch from
    // newer records than are cached here.
    return licenses
        .cached(hash)
        .thenCompose(
            cached ->
                cached.isPresent() && refusal(exchange, cached.get()) == null
                    ? serve(exchange, cached.get())
                    : decideFromStore(exchange, hash));
  }

  private CompletableFuture<Reply> health(Exchange exchange, String rawPath) {
    if (!rawPath.equals(liveness) && !rawPath.equals(readiness)) {
      return completedFuture(Reply.NOT_FOUND);
    }
    exchange.setPath(RequestPath.HEALTH);
    return rawPath.equals(liveness)
        ? completedFuture(ALIVE)
        : licenses.keyList().thenApply(keys -> ALIVE);
  }

  private CompletableFuture<Reply> decideFromStore(Exchange exchange, Hash token) {
    return licenses.fresh(token).thenCompose(lookup -> decide(exchange, lookup));
  }

  private CompletableFuture<Reply> decide(Exchange exchange, LicenseLookup lookup) {
    if (lookup instanceof LicenseLookup.Licensed licensed) {
      Reply refusal = refusal(exchange, licensed);
      if (refusal == null) {
        return serve(exchange, licensed);
      }
      return refusal.equals(Reply.UNAVAILABLE)
          ? failedFuture(pointerFailure(licensed))
          : completedFuture(refusal);
    }
    if (lookup instanceof LicenseLookup.Revoked revoked) {
      exchange.setLicenseId(revoked.license().get().terms().id());
      return completedFuture(Refusals.revoked(revoked));
    }
    if (lookup instanceof LicenseLookup.Unverified unverified) {
      return exchange.path().kind() == Kind.LAUNCH
          ? completedFuture(ReplyBuilder.damagedLaunch(exchange, unverified))
          : failedFuture(unverified.failure());
    }
    return completedFuture(Refusals.unknownLicense(exchange.path()));
  }

  private static Failure pointerFailure(LicenseLookup.Licensed licensed) {
    CheckedRecord<Pointer> pointer = licensed.pointer();
    LicenseTerms terms = licensed.terms();
    return pointer == null
        ? AsyncStoreReader.missing(StoreLayout.pointer(terms.app(), terms.channel()))
        : requireNonNull(pointer.failure());
  }

  /** The reply that refuses the request, or null if the license allows it. */
  private static @Nullable Reply refusal(Exchange exchange, LicenseLookup.Licensed licensed) {
    LicenseTerms terms = licensed.terms();
    RequestPath path = exchange.path();
    exchange.setLicenseId(terms.id());
    if (terms.isExpiredAt(exchange.epochSecond())) {
      return Refusals.expired(licensed);
    }
    if (path.kind() == Kind.OTHER) {
      return null;
    }
    if (!terms.app().equals(path.app())) {
      return Refusals.otherApp(path);
    }
    CheckedRecord<Pointer> pointer = licensed.pointer();
    if (pointer == null) {
      // If the channel had a pointer when the license was issued, the store is incomplete.
      return terms.minimum().pointer() > 0 ? Reply.UNAVAILABLE : Refusals.NO_RELEASE;
    }
    if (path.kind() == Kind.LAUNCH) {
      return null;
    }
    if (pointer.failure() != null) {
      return Reply.UNAVAILABLE;
    }
    return pointer.get().admits(requireNonNull(path.release())) ? null : Refusals.OTHER_CHANNEL;
  }

  private CompletableFuture<Reply> serve(Exchange exchange, LicenseLookup.Licensed licensed) {
    Kind kind = exchange.path().kind();
    HttpMethod allowed = kind == Kind.BLOCKS ? HttpMethod.POST : HttpMethod.GET;
    if (!rateLimiter.tryAcquire(licensed.terms().tokenHash())) {
      return completedFuture(TOO_MANY);
    }
    if (kind == Kind.OTHER) {
      return completedFuture(Reply.NOT_FOUND);
    }
    if (!exchange.request().method().equals(allowed)) {
      return completedFuture(Reply.wrongMethod(allowed));
    }
    CompletableFuture<Reply> reply =
        kind == Kind.LAUNCH
            ? replies.launch(exchange, licensed)
            : replies.objects(exchange, licensed);
    return reply.exceptionallyCompose(
        error ->
            error.getCause() instanceof ReleaseCache.KeysChangedException
                ? decideFromStore(exchange, licensed.terms().tokenHash())
                : failedFuture(error));
  }
}
