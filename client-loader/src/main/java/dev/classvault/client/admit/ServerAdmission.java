package dev.classvault.client.admit;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.content.Release;
import dev.classvault.client.fetch.Download;
import dev.classvault.client.fetch.Requests;
import dev.classvault.client.fetch.Supply;
import dev.classvault.client.net.Patience;
import dev.classvault.client.net.Refused;
import dev.classvault.client.net.Servers;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.license.ClientState;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.protocol.Launch;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.trust.Chain;
import dev.classvault.proto.trust.HeldRelease;
import java.time.Clock;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Admission by the server. The cache serves within the recheck time and in an outage only. */
public final class ServerAdmission implements Admission, Function<Refusal, Failure> {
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

  /** As read before the request, so that a concurrent launch's newer state raises no alarm. */
  private final @Nullable ClientState before;

  private volatile LicenseTerms terms;
  private boolean remembered = true;
  private boolean asked;

  public ServerAdmission(
      LicenseFile license, AppCache cache, Clock clock, Check check, Download.Progress progress) {
    this.license = license;
    this.cache = cache;
    this.clock = clock;
    this.check = check;
    this.progress = progress;
    file = new StateFile(cache, license, ".state");
    before = file.read();
    terms = before == null ? license.verifiedTerms() : before.chain().terms();
    objects = new ObjectFolder(cache, check == Check.ALWAYS);
    servers = new Servers(terms, license.token());
  }

  @Override
  public Release admit(Consumer<Release> early) {
    if (before == null) {
      LaunchRequest first = ask(Patience.LAUNCH);
      // Loads HPKE while the request is under way.
      byte[] unused = Grant.publicKey(license.secret());
      return open(acceptFromAny(answer(first), null), null);
    }
    long now = clock.instant().getEpochSecond();
    Grace grace = new Grace(before, now);
    boolean maySkip = check != Check.ALWAYS && grace.allowsSkipping(check == Check.HANDED_OVER);
    boolean mayFallBack = check != Check.ALWAYS && grace.allowsOutage();
    LaunchRequest request = maySkip ? null : ask(mayFallBack ? Patience.BRIEF : Patience.LAUNCH);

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
    Launch launch;
    try {
      boolean brief = mayFallBack && usable != null;
      launch =
          answer(
              request != null ? request : ask(brief ? Patience.BRIEF : Patience.LAUNCH),
              mayFallBack && !brief && request != null);
    } catch (Failure e) {
      if (!isOutage(e)) {
        throw e;
      }
      file.observe(before, now);
      if (usable == null || !mayFallBack) {
        throw grace.explain(e);
      }
      return usable;
    }
    return open(acceptFromAny(launch, usable), usable);
  }

  private boolean isOutage(Failure failure) {
    return failure.exitCode() == Failure.UNREACHABLE && check != Check.ALWAYS;
  }

  /** Opens the release that the server named, or the complete one if the server is gone again. */
  private Release open(HeldRelease held, @Nullable Release complete) {
    if (complete != null && complete.held().id().equals(held.id())) {
      return complete;
    }
    try {
      return Release.open(held, supply(held), cache);
    } catch (Failure e) {
      if (complete == null || !isOutage(e)) {
        throw e;
      }
      return complete;
    }
  }

  private LaunchRequest ask(Patience patience) {
    asked = true;
    HeldRelease held = before == null ? null : before.chain().release();
    LaunchRequest request =
        new LaunchRequest(
            servers, Protocol.launch(terms.app(), held == null ? null : held.id()), patience);
    request.start("check");
    return request;
  }

  /** Asks again, with more patience, if a brief request counted on a cache that cannot serve. */
  private Launch answer(LaunchRequest request, boolean wasTooBrief) {
    try {
      return answer(request);
    } catch (Failure e) {
      if (wasTooBrief && e.exitCode() == Failure.UNREACHABLE) {
        return answer(ask(Patience.LAUNCH));
      }
      throw e;
    }
  }

  private Launch answer(LaunchRequest request) {
    try {
      return request.answer();
    } catch (Refused e) {
      throw apply(e.refusal());
    }
  }

  /** Explains a refusal, and remembers it if it is one of the license itself. */
  @Override
  public Failure apply(Refusal refusal) {
    if (refusal.reason() == Refusal.Reason.NO_RELEASE && before != null) {
      // No command empties a channel, so the store is incomplete: an outage.
      return Failure.unreachable(
          "the server has lost channel " + terms.channel() + " of " + terms.app() + ".",
          "Tell the publisher, and try again later.");
    }
    if (refusal.reason() != Refusal.Reason.NO_RELEASE
        && refusal.reason() != Refusal.Reason.OTHER_CHANNEL) {
      remember(refusal);
    }
    return refusal.explain(terms);
  }

  private void remember(Refusal refusal) {
    file.update(stored -> stored == null ? null : stored.refused(refusal));
  }

  /**
   * A response that is stale or altered, as from a copy that lags, sends the launch to the next
   * server.
   */
  private HeldRelease acceptFromAny(Launch first, @Nullable Release complete) {
    Launch launch = first;
    for (int others = terms.servers().size() - 1; ; others--) {
      try {
        return accept(launch, complete);
      } catch (Failure bad) {
        if (bad.exitCode() != Failure.BAD_DATA || others == 0) {
          throw bad;
        }
        servers.preferNext();
        try {
          launch = answer(ask(Patience.LAUNCH));
        } catch (Failure e) {
          throw e.exitCode() == Failure.UNREACHABLE ? bad : e;
        }
      }
    }
  }

  /** Verifies and remembers a response, given the complete release that the cache holds. */
  private HeldRelease accept(Launch launch, @Nullable Release complete) {
    Hash digest = launch.digest();
    Chain chain =
        before != null && before.launchDigest().equals(digest) ? before.chain() : verify(launch);
    terms = chain.terms();
    if (terms.isExpiredAt(launch.serverTime())) {
      throw apply(new Refusal(Refusal.Reason.EXPIRED, terms.expires()));
    }
    HeldRelease held = chain.release();
    if (launch.manifest().length > 0) {
      if (!held.manifest().proves(launch.manifest())) {
        throw Sealed.mismatch(Kind.MANIFEST, held.manifest().hash());
      }
      objects.put(held.manifest(), launch.manifest());
    }
    boolean unchanged = complete != null && complete.held().id().equals(held.id());
    long now = clock.instant().getEpochSecond();
    HeldRelease fallback = complete == null || unchanged ? null : complete.held();
    ClientState state =
        new ClientState(chain, digest, fallback, launch.serverTime(), now, now, null);
    boolean written = file.update(new Checked(state, before));
    if (!written && check == Check.ALWAYS) {
      throw cache.unwritable();
    }
    remembered =
        written || (unchanged && before != null && before.chain().release().id().equals(held.id()));
    return held;
  }

  private Chain verify(Launch launch) {
    try {
      return before == null
          ? Chain.verify(license, launch, terms.minimum(), null)
          : Chain.verify(license, launch, before.chain().position(), before.chain().release().id());
    } catch (Failure e) {
      // The signed records refuse the license, although the server did not.
      if (e.exitCode() == Failure.REFUSED) {
        remember(new Refusal(Refusal.Reason.UNSPECIFIED, 0));
      }
      throw e;
    }
  }

  /** Stores a check, unless a concurrent launch has since seen a later position or a refusal. */
  private record Checked(ClientState state, @Nullable ClientState before)
      implements StateFile.Change {
    @Override
    public @Nullable ClientState apply(@Nullable ClientState stored) {
      if (stored == null) {
        return state;
      }
      boolean refusedSince =
          stored.refusal() != null && (before == null || before.refusal() == null);
      return refusedSince || state.chain().position().isBefore(stored.chain().position())
          ? null
          : state;
    }
  }

  private @Nullable Release openComplete(@Nullable HeldRelease held) {
    return held == null ? null : Release.openComplete(held, supply(held), cache);
  }

  private Supply supply(HeldRelease held) {
    return new Supply(
        objects,
        new Download(new Requests(servers, terms.app(), held.id(), this), objects, progress));
  }

  @Override
  public Set<String> needed(Release running) {
    Set<String> needed = new HashSet<>();
    needed.add(running.held().id());
    ClientState state = file.read();
    if (state != null) {
      HeldRelease fallback = state.fallback();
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
    servers.close();
  }
}
