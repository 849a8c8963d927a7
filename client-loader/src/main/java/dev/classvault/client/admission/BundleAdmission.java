package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.ObjectSource;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.proto.trust.VerifiedRelease;
import dev.classvault.proto.wire.Limits;
import java.time.Clock;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;

/** Admission with no server: the bundle holds the response that one would give. */
public final class BundleAdmission implements Admission {
  private final LicenseFile license;
  private final LauncherLayout layout;
  private final AppCache cache;
  private final Clock clock;

  public BundleAdmission(LicenseFile license, LauncherLayout layout, AppCache cache, Clock clock) {
    this.license = license;
    this.layout = layout;
    this.cache = cache;
    this.clock = clock;
  }

  @Override
  public Release admit(Consumer<Release> early) {
    byte[] bytes = AppCache.read(layout.bundledLaunch().toFile(), Limits.LAUNCH_BYTES);
    if (bytes == null) {
      throw Failure.badData(
          "cannot read " + layout.bundledLaunch() + ".", "Copy the bundle again, whole.");
    }
    LaunchResponse launch = LaunchResponse.decode(bytes);
    long now = clock.instant().getEpochSecond();
    StateFile file = new StateFile(cache, license, ".bundle-state");
    ClientState state = file.read();
    long made = launch.serverTime();
    if (state != null
        && made <= state.bundleMade()
        && state.launchDigest().equals(launch.digest())) {
      file.observe(state, now);
    } else {
      // An older bundle may run beside a newer one: the customer chooses by starting it.
      TrustChain chain =
          TrustChain.verify(license, launch, license.verifiedTerms().minimum(), null);
      // A new or renewed bundle forgives a clock that was once wrong, which nothing else here
      // could.
      long latest = now;
      if (state != null
          && made <= state.bundleMade()
          && state.chain().terms().expires() == chain.terms().expires()) {
        latest = Math.max(now, state.latestLocalTime());
      }
      ClientState verified =
          new ClientState(
              chain,
              launch.digest(),
              null,
              now,
              now,
              latest,
              null,
              new LicenseRevision(0, 0),
              state == null ? made : Math.max(made, state.bundleMade()));
      file.update(stored -> verified);
      state = verified;
    }
    LicenseTerms terms = state.chain().terms();
    if (terms.isExpiredAt(Math.max(now, state.latestLocalTime()))) {
      Failure expired = new Refusal(Refusal.Reason.EXPIRED, terms.expires()).explain(terms);
      throw terms.isExpiredAt(now)
          ? Failure.refused(
              expired.problem(), "Ask the publisher to renew it and send a new bundle.")
          : Failure.refused(
              "this machine's clock was set back since a launch at "
                  + Instant.ofEpochSecond(state.latestLocalTime())
                  + ", by when "
                  + expired.problem(),
              "If the clock was wrong then, ask the publisher for a newly made bundle.");
    }
    VerifiedRelease held = state.chain().release();
    if (!held.manifest().proves(launch.manifest())) {
      throw Sealed.mismatch(Kind.MANIFEST, held.manifest().hash());
    }
    ObjectFolder objects = new ObjectFolder(layout.bundle());
    objects.put(held.manifest(), launch.manifest());
    return Release.open(held, new ObjectSource(objects, null), cache);
  }

  @Override
  public Set<String> needed(Release running) {
    return Set.of(running.held().id());
  }

  @Override
  public boolean isRemembered() {
    return true;
  }

  @Override
  public boolean hasAsked() {
    return false;
  }

  @Override
  public void rest() {}

  @Override
  public void close() {}
}
