package dev.classvault.proto.trust;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import org.jspecify.annotations.Nullable;

/** The content of a launch response, after every signature in it is verified up to the root key. */
public record TrustChain(LicenseTerms terms, ChannelPosition position, VerifiedRelease release) {

  /**
   * Verifies a response, and decrypts the grant.
   *
   * @param seen the highest position that this client has seen
   * @param seenRelease the id of the release at that position, or null if the client has seen none
   */
  public static TrustChain verify(
      LicenseFile license,
      LaunchResponse launch,
      ChannelPosition seen,
      @Nullable String seenRelease) {
    VerifiedLicense verified = VerifiedLicense.verify(license, launch.keyList(), launch.license());
    return verify(license, verified, launch, seen, seenRelease);
  }

  /** The same, for a response whose key list and license record are verified already. */
  public static TrustChain verify(
      LicenseFile license,
      VerifiedLicense verified,
      LaunchResponse launch,
      ChannelPosition seen,
      @Nullable String seenRelease) {
    KeyList keys = verified.keys();
    LicenseTerms terms = verified.record().terms();
    Grant grant = verified.record().grant();
    if (grant == null) {
      throw new Refusal(Refusal.Reason.REVOKED, 0).explain(terms);
    }

    Pointer pointer = keys.pointer(launch.pointer(), terms.app(), terms.channel());
    ChannelPosition position = new ChannelPosition(keys.sequence(), pointer.sequence());
    // During a key replacement the list still has the old key, so its old pointers could be
    // replayed.
    boolean replayed =
        keys.releaseKeys().size() > 1
            && pointer.sequence() < Math.max(seen.pointer(), terms.minimum().pointer());
    if (replayed || position.isBefore(seen) || position.isBefore(terms.minimum())) {
      throw stale(
          position.keyList() < Math.max(seen.keyList(), terms.minimum().keyList())
              ? "key list"
              : "channel pointer");
    }
    if (seenRelease != null
        && !seen.isBefore(position)
        && !seenRelease.equals(pointer.releaseId())) {
      throw Failure.badData(
          "two channel pointers with sequence " + pointer.sequence() + " name different releases.",
          "Ask the publisher to check the store and publish again.");
    }

    ReleaseRecord release = keys.release(launch.release(), terms.app(), pointer.releaseId());
    if (!release.hash().equals(pointer.release())) {
      throw Failure.altered("the release record is not the one that the channel pointer names.");
    }
    Ref manifest =
        release.manifest(grant.unwrap(release.epoch(), license.secret(), terms.tokenHash()));
    return new TrustChain(
        terms, position, new VerifiedRelease(release.id(), release.version(), manifest));
  }

  /** The error for a signed record that is older than one the client has seen. */
  static Failure stale(String noun) {
    return Failure.badData(
        "the " + noun + " offered is older than one that this license has already seen.",
        "Ask the publisher to bring the server's store up to date; after a restore, to pack or renew again.");
  }
}
