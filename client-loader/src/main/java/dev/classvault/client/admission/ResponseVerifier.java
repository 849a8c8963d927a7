package dev.classvault.client.admission;

import dev.classvault.client.transport.RefusalException;
import dev.classvault.client.transport.Servers;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.proto.trust.VerifiedLicense;
import dev.classvault.proto.wire.Limits;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a server's authentic, current answers from stale or altered ones, for which it throws a
 * {@link Failure}. It goes by the newest license record that the cache or any answer has shown, so
 * one server cannot undo what another has proved.
 */
final class ResponseVerifier implements Servers.Reader<ResponseVerifier.Admitted> {
  /** A response that admits the license. */
  record Admitted(LaunchResponse launch, Hash digest, TrustChain chain, LicenseRevision revision) {}

  private final LicenseFile license;
  private final @Nullable ClientState cached;

  /** The channel's position below which no response is accepted. */
  private final ChannelPosition seen;

  /** Of the newest license record. Both are guarded by this object's monitor. */
  private LicenseRevision revision;

  private LicenseTerms terms;
  private volatile boolean sawUnsupportedTerms;

  ResponseVerifier(LicenseFile license, @Nullable ClientState cached) {
    this.license = license;
    this.cached = cached;
    terms = cached == null ? license.verifiedTerms() : cached.chain().terms();
    seen = cached == null ? terms.minimum() : cached.chain().position();
    revision = cached == null ? new LicenseRevision(seen.keyList(), 0) : cached.licenseRevision();
  }

  /** Whether an authentic license record was too new for this client, which is no outage. */
  boolean sawUnsupportedTerms() {
    return sawUnsupportedTerms;
  }

  synchronized LicenseTerms terms() {
    return terms;
  }

  @Override
  public Admitted read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Limits.LAUNCH_BYTES + 1);
    if (bytes.length > Limits.LAUNCH_BYTES) {
      throw new IOException("the answer is longer than any launch response");
    }
    return verify(LaunchResponse.decode(bytes));
  }

  /**
   * Throws {@link RefusalException} if the signed records refuse the license although the server
   * did not.
   */
  private synchronized Admitted verify(LaunchResponse launch) {
    Hash digest = launch.digest();
    TrustChain chain;
    if (cached != null
        && cached.launchDigest().equals(digest)
        && cached.refusal() == null
        && !cached.licenseRevision().isBefore(revision)) {
      chain = cached.chain();
      refuseIfExpired(chain.terms(), launch);
    } else {
      VerifiedLicense verified = advance(launch.keyList(), launch.license());
      if (verified.record().isRevoked()) {
        throw refused(Refusal.Reason.REVOKED, 0, launch);
      }
      refuseIfExpired(terms, launch);
      String seenRelease = cached == null ? null : cached.chain().release().id();
      chain = TrustChain.verify(license, verified, launch, seen, seenRelease);
    }
    if (launch.manifest().length > 0 && !chain.release().manifest().proves(launch.manifest())) {
      throw Sealed.mismatch(Kind.MANIFEST, chain.release().manifest().hash());
    }
    return new Admitted(launch, digest, chain, revision);
  }

  /**
   * Returns the revision at which an authentic, current refusal holds. Only a revocation or an
   * expiry can be one: a server that does not know the license or its release may lag or have lost
   * its store.
   */
  synchronized LicenseRevision verify(Refusal refusal) {
    boolean revoked = refusal.reason() == Refusal.Reason.REVOKED;
    if (!revoked && refusal.reason() != Refusal.Reason.EXPIRED) {
      throw explainOutage(refusal);
    } else if (refusal.hasProof()) {
      LicenseRecord record = advance(refusal.keyList(), refusal.license()).record();
      if (revoked ? !record.isRevoked() : !terms.isExpiredAt(refusal.expired())) {
        throw Failure.altered("the server's refusal does not agree with the license record.");
      }
    } else if (!revoked && !terms.isExpiredAt(refusal.expired())) {
      // With no proof, an earlier end may be that from before a renewal. Nothing undoes a
      // revocation, so lag cannot make one wrong.
      throw refusal.explain(terms);
    }
    return revision;
  }

  private Failure explainOutage(Refusal refusal) {
    // No command empties a channel, so one that this cache has seen is missing from the store.
    return refusal.reason() == Refusal.Reason.NO_RELEASE && cached != null
        ? Failure.unreachable(
            "the server has lost channel " + terms.channel() + " of " + terms.app() + ".",
            "Tell the publisher, and try again later.")
        : refusal.explain(terms);
  }

  /** Verifies a license record, which becomes the newest unless it is stale. */
  private VerifiedLicense advance(byte[] keyList, byte[] record) {
    VerifiedLicense verified;
    try {
      verified = VerifiedLicense.verify(license, keyList, record);
    } catch (Failure.SetUp e) {
      sawUnsupportedTerms = true;
      throw e;
    }
    revision = verified.revisionSince(revision);
    terms = verified.record().terms();
    return verified;
  }

  private static void refuseIfExpired(LicenseTerms terms, LaunchResponse launch) {
    if (terms.isExpiredAt(launch.serverTime())) {
      throw refused(Refusal.Reason.EXPIRED, terms.expires(), launch);
    }
  }

  private static RefusalException refused(
      Refusal.Reason reason, long expired, LaunchResponse launch) {
    return new RefusalException(new Refusal(reason, expired, launch.keyList(), launch.license()));
  }
}
