package dev.classvault.client.admission;

import dev.classvault.client.admission.ResponseVerifier.Admitted;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ReleaseClaim;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.release.RootEntry;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.Download;
import dev.classvault.client.release.ObjectRequests;
import dev.classvault.client.release.ObjectSource;
import dev.classvault.client.transport.RetryPolicy;
import dev.classvault.client.transport.RefusalException;
import dev.classvault.client.transport.Servers;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.VerifiedRelease;
import java.io.File;
import java.time.Clock;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Admission by the server. The cache serves within the recheck time and in an outage only. An
 * outage is anything but an admission or a sound, current refusal: see {@link ResponseVerifier}.
 */
public final class ServerAdmission implements Admission, ObjectRequests.Listener {
  /** When to ask the server. */
  public enum Check {
    /** Unless the license's recheck time has not passed. */
    AS_LICENSED,
    /** As in the second JVM of a launch whose first has just asked. */
    HANDED_OVER,
    /** Always, to fill the cache: an outage is a failure, and so is a failed write. */
    ALWAYS
  }

  private final LicenseFile license;
  private final AppCache cache;
  private final Clock clock;
  private final Check check;
  private final Download.Progress progress;
  private final StateFile file;
  private final ObjectFolder objects;
  private final Servers servers;
  private final ResponseVerifier verifier;
  private final RetryPolicy patience;

  /** As read before the request, so that a concurrent launch's newer state raises no alarm. */
  private final @Nullable ClientState before;

  private volatile boolean locked;
  private volatile boolean closed;
  private boolean remembered = true;
  private boolean asked;

  /** The patience is that of a launch whose cache cannot serve. */
  public ServerAdmission(
      LicenseFile license,
      AppCache cache,
      Clock clock,
      Check check,
      Download.Progress progress,
      RetryPolicy patience) {
    this.patience = patience;
    this.license = license;
    this.cache = cache;
    this.clock = clock;
    this.check = check;
    this.progress = progress;
    file = new StateFile(cache, license, ".state");
    before = file.read();
    verifier = new ResponseVerifier(license, before);
    objects = new ObjectFolder(cache, check == Check.ALWAYS);
    servers = new Servers(verifier.terms(), license.token());
  }

  @Override
  public Release admit(Consumer<Release> early) {
    if (before == null) {
      LaunchRequest first = ask(false);
      // Loads HPKE while the request is under way.
      byte[] unused = Grant.publicKey(license.secret());
      return open(accept(answer(first), null), null);
    }
    long now = clock.instant().getEpochSecond();
    OfflinePolicy grace = new OfflinePolicy(before, now);
    boolean maySkip = check != Check.ALWAYS && grace.allowsSkipping(check == Check.HANDED_OVER);
    boolean mayFallBack = check != Check.ALWAYS && grace.allowsOutage();
    LaunchRequest request = maySkip ? null : ask(mayFallBack);

    Release cached = openComplete(before.chain().release());
    if (cached != null && before.refusal() == null) {
      early.accept(cached);
    }
    if (cached != null && maySkip) {
      file.observe(before, now);
      return cached;
    }
    Release usable = cached != null ? cached : openComplete(before.fallback());
    if (usable != null && check == Check.HANDED_OVER && grace.followsOutage()) {
      return usable;
    }
    Admitted admitted;
    try {
      boolean brief = mayFallBack && usable != null;
      admitted =
          answer(request != null ? request : ask(brief), mayFallBack && !brief && request != null);
    } catch (Failure e) {
      if (!mayUseCache()) {
        throw e;
      }
      file.observe(before, now);
      if (usable == null || !mayFallBack) {
        throw grace.explain(e);
      }
      return usable;
    }
    return open(accept(admitted, usable), usable);
  }

  /** After a failure, whether it counts as an outage in which the cache could serve. */
  private boolean mayUseCache() {
    return !locked && check != Check.ALWAYS;
  }

  /** Opens the release that the server named, or the complete one if no server supplies it. */
  private Release open(VerifiedRelease held, @Nullable Release complete) {
    if (complete != null && complete.held().id().equals(held.id())) {
      return complete;
    }
    try {
      Release release = Release.open(held, supply(held), cache);
      if (complete != null) {
        prefetch(release);
      }
      return release;
    } catch (Failure e) {
      if (complete == null || !mayUseCache()) {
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
    if (failureMarker(release.held().id()).exists()) {
      release.supply().bring(Kind.BLOCK, release.objects());
      return;
    }
    release.trainedOrder();
    RootEntry main = release.names().first(release.manifest().mainClass().replace('.', '/') + ".class");
    if (main != null) {
      RootContent root = main.root();
      release
          .supply()
          .bring(Kind.BLOCK, root.isPublic() ? root.index().blocks() : root.blocksOf(main.row()));
    }
  }

  private File failureMarker(String release) {
    return new File(ReleaseClaim.folder(cache, release), "failed");
  }

  @Override
  public void failed(String release) {
    if (!closed) {
      cache.write(failureMarker(release), new byte[0]);
    }
  }

  private LaunchRequest ask(boolean cacheMayServe) {
    asked = true;
    // If the request names a cached release, a server reports an unknown license as a plain error.
    // A launch whose cache cannot serve needs the typed refusal, for its exit code.
    String have = before != null && cacheMayServe ? before.chain().release().id() : null;
    RetryPolicy allowed = cacheMayServe ? RetryPolicy.BRIEF : patience;
    LaunchRequest request =
        new LaunchRequest(
            servers, Protocol.launch(verifier.terms().app(), have), allowed, verifier);
    request.start("check");
    return request;
  }

  /** Asks again, with more patience, if a brief request counted on a cache that cannot serve. */
  private Admitted answer(LaunchRequest request, boolean wasTooBrief) {
    try {
      return answer(request);
    } catch (Failure e) {
      if (wasTooBrief && !locked) {
        return answer(ask(false));
      }
      throw e;
    }
  }

  private Admitted answer(LaunchRequest request) {
    try {
      return request.answer();
    } catch (RefusalException e) {
      throw refused(e.refusal());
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
    locked = true;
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
    VerifiedRelease held = admitted.chain().release();
    boolean unchanged = complete != null && complete.held().id().equals(held.id());
    if (!unchanged && launch.manifest().length > 0) {
      objects.put(held.manifest(), launch.manifest());
    }
    long now = clock.instant().getEpochSecond();
    VerifiedRelease fallback = complete == null || unchanged ? null : complete.held();
    ClientState state =
        new ClientState(
            admitted.chain(),
            admitted.digest(),
            fallback,
            launch.serverTime(),
            now,
            now,
            null,
            admitted.revision(),
            0);
    boolean written = file.update(new Checked(state, before));
    if (!written && check == Check.ALWAYS) {
      throw cache.unwritable();
    }
    remembered =
        written || (unchanged && before != null && before.chain().release().id().equals(held.id()));
    return held;
  }

  /** Stores a check, unless a concurrent launch has since seen a newer record or a refusal. */
  private record Checked(ClientState state, @Nullable ClientState before)
      implements StateFile.Change {
    @Override
    public @Nullable ClientState apply(@Nullable ClientState stored) {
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
  }

  private @Nullable Release openComplete(@Nullable VerifiedRelease held) {
    return held == null ? null : Release.openComplete(held, supply(held), cache);
  }

  private ObjectSource supply(VerifiedRelease held) {
    return new ObjectSource(
        objects,
        new Download(
            new ObjectRequests(servers, verifier.terms().app(), held.id(), this), objects, progress));
  }

  @Override
  public Set<String> needed(Release running) {
    Set<String> needed = new HashSet<>();
    needed.add(running.held().id());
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
  public boolean isRemembered() {
    return remembered && objects.isDurable();
  }

  @Override
  public boolean hasAsked() {
    return asked;
  }

  @Override
  public void rest() {
    servers.disconnect();
  }

  @Override
  public void close() {
    closed = true;
    servers.close();
  }
}
