package dev.classvault.proto.trust;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.schema.ClientStateMessage;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import org.jspecify.annotations.Nullable;

/**
 * What a client remembers of a license between launches. Times are seconds since 1970.
 *
 * @param chain the most recently verified chain
 * @param launchDigest the {@code LaunchResponse.digest} of the response that the chain came from
 * @param fallback the last fully downloaded release, while the chain's release is still incomplete
 * @param latestLocalTime the highest local time seen since the check, which reveals a clock that
 *     was set back
 * @param refusal a refusal received since the check, which blocks offline launches
 * @param licenseRevision the highest revision seen in a verified response or refusal
 * @param bundleMade the creation time of the newest bundle that has been started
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
    long bundleMade,
    UnknownFields unknownFields) {

  /** The state after a new check. */
  public ClientState(
      TrustChain chain,
      Hash launchDigest,
      @Nullable VerifiedRelease fallback,
      long checkedServerTime,
      long checkedLocalTime,
      long latestLocalTime,
      @Nullable Refusal refusal,
      LicenseRevision licenseRevision,
      long bundleMade) {
    this(
        chain,
        launchDigest,
        fallback,
        checkedServerTime,
        checkedLocalTime,
        latestLocalTime,
        refusal,
        licenseRevision,
        bundleMade,
        UnknownFields.NONE);
  }

  public ClientState seenAt(long localTime) {
    return with(Math.max(localTime, latestLocalTime), refusal, licenseRevision);
  }

  /**
   * A copy that records a refusal. Of the signed records that prove it, only the revision is kept.
   */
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
        bundleMade,
        unknownFields);
  }

  /** The payload, to be stored in the format that {@link LicenseTerms#format} gives. */
  public byte[] encode() {
    ClientStateMessage message = new ClientStateMessage();
    message.terms = chain.terms().toMessage();
    message.keyListSequence = chain.position().keyList();
    message.pointerSequence = chain.position().pointer();
    message.launchDigest = launchDigest.bytes();
    message.current = chain.release().toMessage();
    message.fallback = fallback == null ? null : fallback.toMessage();
    message.checkedServerTime = checkedServerTime;
    message.checkedLocalTime = checkedLocalTime;
    message.latestLocalTime = latestLocalTime;
    message.refusal = refusal == null ? null : refusal.toMessage();
    message.licenseKeyListSequence = licenseRevision.keyList();
    message.licenseSequence = licenseRevision.sequence();
    message.bundleMade = bundleMade;
    message.unknownFields = unknownFields;
    return message.encode();
  }

  public static ClientState decode(byte[] payload) {
    ClientStateMessage message = Message.parse(new ClientStateMessage(), payload);
    TrustChain chain =
        new TrustChain(
            LicenseTerms.from(Decoding.present(message.terms)),
            new ChannelPosition(message.keyListSequence, message.pointerSequence),
            VerifiedRelease.from(Decoding.present(message.current)));
    return new ClientState(
        chain,
        Hash.fromBytes(message.launchDigest),
        message.fallback == null ? null : VerifiedRelease.from(message.fallback),
        Decoding.seconds(message.checkedServerTime),
        Decoding.seconds(message.checkedLocalTime),
        Decoding.seconds(message.latestLocalTime),
        message.refusal == null ? null : Refusal.from(message.refusal),
        new LicenseRevision(
            Math.max(message.keyListSequence, message.licenseKeyListSequence),
            message.licenseSequence),
        Decoding.seconds(message.bundleMade),
        message.unknownFields);
  }
}
