package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.release.ObjectSource;
import dev.classvault.client.release.Release;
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
import java.time.Instant;
import java.util.function.Consumer;

/** Admission with no server: the bundle holds the response that one would give. */
record BundleAdmission(ReleaseClient.Context context, LauncherLayout layout) implements Admission {
  @Override
  public Release admit(Consumer<Release> early) {
    byte[] bytes = AppCache.read(layout.bundledLaunch().toFile(), Limits.LAUNCH_BYTES);
    if (bytes == null) {
      throw Failure.badData(
          "cannot read " + layout.bundledLaunch() + ".", "Copy the bundle again, whole.");
    }
    LaunchResponse launch = LaunchResponse.decode(bytes);
    long now = context.now();
    LicenseFile license = context.license();
    StateFile file = new StateFile(context.cache(), license, true);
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
      // A new or renewed bundle resets the latest time seen, the only cure for a clock that was
      // ahead.
      long latest = now;
      if (state != null
          && made <= state.bundleMade()
          && state.chain().terms().expires() == chain.terms().expires()) {
        latest = Math.max(now, state.latestLocalTime());
      }
      long newest = state == null ? made : Math.max(made, state.bundleMade());
      LicenseRevision none = new LicenseRevision(0, 0);
      ClientState verified =
          new ClientState(chain, launch.digest(), null, now, now, latest, null, none, newest);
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
    VerifiedRelease release = state.chain().release();
    if (!release.manifest().proves(launch.manifest())) {
      throw Sealed.mismatch(Kind.MANIFEST, release.manifest().hash());
    }
    ObjectFolder objects = new ObjectFolder(layout.bundle().toFile(), null, false);
    objects.put(release.manifest(), launch.manifest());
    return context.open(release, new ObjectSource(objects));
  }
}
