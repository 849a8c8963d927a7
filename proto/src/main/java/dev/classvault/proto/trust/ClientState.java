package dev.classvault.proto.trust;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * What a client remembers of a license between launches. Times are seconds since 1970.
 *
 * @param chain the last that was verified
 * @param launchDigest {@code Launch.digest} of the response that proved it
 * @param fallback the last complete release, while the chain's is not complete
 * @param latestLocalTime the latest that this machine's clock has shown since the check
 * @param refusal the refusal that has locked the cache since that check
 * @param licenseRevision the highest that a check or a refusal has proved
 * @param bundleMade when the newest bundle that has been started was made
 */
public record ClientState(
    TrustChain chain,
    Hash launchDigest,
    @Nullable VerifiedRelease fallback,
    long checkedServerTime,
    long checkedLocalTime,
    long latestLocalTime,
    @Nullable Refusal refusal,
    LicenseRevision licenseRevision,
    long bundleMade) {

  /** For a license record as it was issued, and no bundle. */
  public ClientState(
      TrustChain chain,
      Hash launchDigest,
      @Nullable VerifiedRelease fallback,
      long checkedServerTime,
      long checkedLocalTime,
      long latestLocalTime,
      @Nullable Refusal refusal) {
    this(
        chain,
        launchDigest,
        fallback,
        checkedServerTime,
        checkedLocalTime,
        latestLocalTime,
        refusal,
        new LicenseRevision(chain.position().keyList(), 0),
        0);
  }

  public ClientState seenAt(long localTime) {
    return with(Math.max(localTime, latestLocalTime), refusal, licenseRevision);
  }

  /** Locked by a refusal, of whose proof only the revision is kept. */
  public ClientState refused(Refusal answer, LicenseRevision revision) {
    return with(
        latestLocalTime,
        new Refusal(answer.reason(), answer.expired()),
        revision.isBefore(licenseRevision) ? licenseRevision : revision);
  }

  private ClientState with(long latest, @Nullable Refusal answer, LicenseRevision revision) {
    return new ClientState(
        chain,
        launchDigest,
        fallback,
        checkedServerTime,
        checkedLocalTime,
        latest,
        answer,
        revision,
        bundleMade);
  }

  public byte[] encode() {
    return new Message()
        .bytes(1, chain.terms().encode())
        .number(2, chain.position().keyList())
        .number(3, chain.position().pointer())
        .bytes(4, launchDigest.bytes())
        .bytes(5, chain.release().encode())
        .present(6, fallback == null ? null : fallback.encode())
        .number(7, checkedServerTime)
        .number(8, checkedLocalTime)
        .number(9, latestLocalTime)
        .present(10, refusal == null ? null : refusal.payload())
        .number(11, licenseRevision.keyList())
        .number(12, licenseRevision.sequence())
        .number(13, bundleMade)
        .encode();
  }

  public static ClientState decode(byte[] message) {
    Fields fields = new Fields(message);
    TrustChain chain =
        new TrustChain(
            LicenseTerms.decode(fields.bytes(1)),
            new ChannelPosition(fields.number(2), fields.number(3)),
            VerifiedRelease.decode(fields.bytes(5)));
    return new ClientState(
        chain,
        Hash.fromBytes(fields.bytes(4)),
        fields.has(6) ? VerifiedRelease.decode(fields.bytes(6)) : null,
        fields.seconds(7),
        fields.seconds(8),
        fields.seconds(9),
        fields.has(10) ? Refusal.fromPayload(fields.bytes(10)) : null,
        new LicenseRevision(Math.max(fields.number(2), fields.number(11)), fields.number(12)),
        fields.seconds(13));
  }
}
