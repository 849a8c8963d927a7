package dev.classvault.client.admission;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.admission.ResponseVerifier.Admitted;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.DownloadLocks;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.cache.ReleaseClaim;
import dev.classvault.client.jvm.Task;
import dev.classvault.client.release.Download;
import dev.classvault.client.release.ObjectRequests;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootEntry;
import dev.classvault.client.transport.RefusalException;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.client.transport.Servers;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.proto.trust.VerifiedRelease;
import java.io.File;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Admission by the server. The cache serves only within the license's recheck time and in an
 * outage, which is anything but an admission or a refusal that {@link ResponseVerifier} accepts.
 */
final class ServerAdmission implements Admission, ObjectRequests.Listener {
  private final ReleaseClient.Context context;
  private final AppCache cache;
  private final boolean fetching;
  private final StateFile file;
  private final ObjectFolder objects;
  private final DownloadLocks locks;
  private final Servers servers;
  private final ResponseVerifier verifier;

  /** Exists if the license has a recheck time, so that a launch may need no request. */
  private final File recheckHint;

  /** As read before the request, so that a concurrent launch's newer state is no rollback. */
  private final @Nullable ClientState before;

  private volatile boolean refused;

  ServerAdmission(ReleaseClient.Context context, boolean fetching) {
    this.context = context;
    this.fetching = fetching;
    cache = context.cache();
    // Opening the state takes a cold JVM as long as the transport needs to get ready.
    recheckHint = cache.file(context.license().id() + ".recheck");
    if (!recheckHint.exists()) {
      context.transport().prepare();
    }
    file = new StateFile(cache, context.license(), false);
    before = file.read();
    verifier = new ResponseVerifier(context.license(), before);
    objects = new ObjectFolder(cache.file(ObjectFolder.NAME), cache, fetching);
    locks = new DownloadLocks(cache);
    servers = new Servers(context.transport(), verifier.terms(), context.license().token());
  }

  @Override
  public Release admit(Consumer<Release> early) {
    if (before == null) {
      Task<Admitted> check = startCheck(false);
      // Loads HPKE while the request is under way.
      byte[] unused = Grant.publicKey(context.license().secret());
      return open(accept(check.get(), null), null);
    }
    long now = context.now();
    OfflinePolicy policy = new OfflinePolicy(before, now);
    boolean maySkip = !fetching && policy.allowsSkipping();
    boolean mayFallBack = !fetching && policy.allowsOutage();
    Task<Admitted> check = maySkip ? null : startCheck(mayFallBack);
    Release cached = openComplete(before.chain().release());
    if (cached != null && before.refusal() == null) {
      early.accept(cached);
    }
    if (cached != null && maySkip) {
      file.observe(before, now);
      return cached;
    }
    Release complete = cached != null ? cached : openComplete(before.fallback());
    boolean cacheServes = mayFallBack && complete != null;
    Admitted admitted;
    try {
      admitted =
          check == null
              ? startCheck(cacheServes).get()
              : mayFallBack && !cacheServes ? awaitOrRepeat(check) : check.get();
    } catch (Failure e) {
      if (!isOutage()) {
        throw e;
      }
      file.observe(before, now);
      if (!cacheServes) {
        throw policy.explain(e);
      }
      return requireNonNull(complete);
    }
    return open(accept(admitted, complete), complete);
  }

  /** Whether the last failure is one in which the cache could serve. */
  private boolean isOutage() {
    return !refused && !fetching && !verifier.sawUnsupportedTerms();
  }

  /** Opens the release that the server named, or the complete one if no server supplies it. */
  private Release open(VerifiedRelease verified, @Nullable Release complete) {
    if (complete != null && complete.id().equals(verified.id())) {
      return complete;
    }
    try {
      Release release = context.open(verified, source(verified));
      if (complete != null) {
        prefetch(release);
      }
      return release;
    } catch (Failure e) {
      if (complete == null || !isOutage()) {
        throw e;
      }
      return complete;
    }
  }

  /**
   * Fetches what a release needs in order to start, while the launch can still choose another. A
   * release whose download has failed before must arrive whole.
   */
  private void prefetch(Release release) {
    if (failureMarker(release.id()).exists()) {
      release.source().fetchAll(Kind.BLOCK, release.objects());
      return;
    }
    release.trainedOrder();
    RootEntry main = release.mainClass();
    if (main != null) {
      release.source().fetchAll(Kind.BLOCK, main.root().blocksOf(main.row()));
    }
  }

  private File failureMarker(String release) {
    return new File(ReleaseClaim.folder(cache, release), "failed");
  }

  @Override
  public void failed(String release) {
    if (!servers.isClosed()) {
      cache.write(failureMarker(release), new byte[0]);
    }
  }

  /** Asks the servers on another thread, so that the cache can be opened meanwhile. */
  private Task<Admitted> startCheck(boolean cacheMayServe) {
    // If the request names a cached release, a server reports an unknown license as a plain error.
    // A launch whose cache cannot serve needs the typed refusal, for its exit code.
    String have = before != null && cacheMayServe ? before.chain().release().id() : null;
    String path = Protocol.launch(verifier.terms().app(), have);
    RetryPolicy policy = cacheMayServe ? RetryPolicy.BRIEF : context.retryPolicy();
    return Task.start(
        "check",
        () -> {
          try {
            return servers.call(path, new byte[0], policy, true, verifier, ServerAdmission.this);
          } catch (RefusalException e) {
            throw refused(e.refusal());
          }
        });
  }

  /** A brief check counted on a cache that has turned out incomplete, so a full one may follow. */
  private Admitted awaitOrRepeat(Task<Admitted> brief) {
    try {
      return brief.get();
    } catch (Failure e) {
      if (refused) {
        throw e;
      }
      return startCheck(false).get();
    }
  }

  @Override
  public void verify(Refusal refusal) {
    verifier.verify(refusal);
  }

  @Override
  public Failure refused(Refusal refusal) {
    // Verified again, since a server that was asked later may have shown a newer record.
    LicenseRevision revision = verifier.verify(refusal);
    refused = true;
    boolean revoked = refusal.reason() == Refusal.Reason.REVOKED;
    file.update(
        stored -> {
          // Another launch may have seen a renewal since this one began.
          return stored == null || (!revoked && revision.isBefore(stored.licenseRevision()))
              ? null
              : stored.refused(refusal, revision);
        });
    return refusal.explain(verifier.terms());
  }

  /** Remembers an admission, given the complete release that the cache holds. */
  private VerifiedRelease accept(Admitted admitted, @Nullable Release complete) {
    LaunchResponse launch = admitted.launch();
    VerifiedRelease verified = admitted.chain().release();
    boolean unchanged = complete != null && complete.id().equals(verified.id());
    if (!unchanged && launch.manifest().length > 0) {
      objects.put(verified.manifest(), launch.manifest());
    }
    if (admitted.chain().terms().recheck() == 0) {
      recheckHint.delete();
    } else {
      cache.write(recheckHint, new byte[0]);
    }
    long now = context.now();
    VerifiedRelease fallback = complete == null || unchanged ? null : complete.verified();
    TrustChain chain = admitted.chain();
    long checked = launch.serverTime();
    ClientState state =
        new ClientState(
            chain, admitted.digest(), fallback, checked, now, now, null, admitted.revision(), 0);
    if (!file.update(stored -> unlessSuperseded(state, stored)) && fetching) {
      throw cache.unwritable();
    }
    return verified;
  }

  /** Null if a concurrent launch has since seen a newer record or a refusal. */
  private @Nullable ClientState unlessSuperseded(ClientState state, @Nullable ClientState stored) {
    if (stored == null) {
      return state;
    }
    boolean refusedSince =
        stored.refusal() != null
            && (before == null || before.refusal() == null)
            && !stored.licenseRevision().isBefore(state.licenseRevision());
    return refusedSince
            || state.licenseRevision().isBefore(stored.licenseRevision())
            || state.chain().position().isBefore(stored.chain().position())
        ? null
        : state;
  }

  private @Nullable Release openComplete(@Nullable VerifiedRelease verified) {
    return verified == null
        ? null
        : Release.openComplete(verified, source(verified), cache, context.listener());
  }

  private Download source(VerifiedRelease release) {
    ObjectRequests requests =
        new ObjectRequests(servers, verifier.terms().app(), release.id(), this);
    return new Download(requests, objects, locks, context.listener());
  }

  @Override
  public Set<String> needed(Release running) {
    Set<String> needed = new HashSet<>();
    needed.add(running.id());
    ClientState state = file.read();
    if (state != null) {
      VerifiedRelease fallback = state.fallback();
      boolean superseded = needed.add(state.chain().release().id());
      if (fallback != null && (superseded || !running.checkComplete() || !objects.isDurable())) {
        needed.add(fallback.id());
      }
    }
    return needed;
  }

  @Override
  public void close() {
    servers.close();
  }
}
