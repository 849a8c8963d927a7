package dev.classvault.proto.license;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.trust.Chain;
import dev.classvault.proto.trust.HeldRelease;
import dev.classvault.proto.trust.Position;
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
 * @param refusal the server's answer, if the last check was refused
 */
public record ClientState(
    Chain chain,
    Hash launchDigest,
    @Nullable HeldRelease fallback,
    long checkedServerTime,
    long checkedLocalTime,
    long latestLocalTime,
    @Nullable Refusal refusal) {

  public ClientState seenAt(long localTime) {
    return with(Math.max(localTime, latestLocalTime), refusal);
  }

  public ClientState refused(Refusal answer) {
    return with(latestLocalTime, answer);
  }

  private ClientState with(long latest, @Nullable Refusal answer) {
    return new ClientState(
        chain, launchDigest, fallback, checkedServerTime, checkedLocalTime, latest, answer);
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
        .encode();
  }

  public static ClientState decode(byte[] message) {
    Fields fields = new Fields(message);
    Chain chain =
        new Chain(
            LicenseTerms.decode(fields.bytes(1)),
            new Position(fields.number(2), fields.number(3)),
            HeldRelease.decode(fields.bytes(5)));
    return new ClientState(
        chain,
        Hash.fromBytes(fields.bytes(4)),
        fields.has(6) ? HeldRelease.decode(fields.bytes(6)) : null,
        fields.seconds(7),
        fields.seconds(8),
        fields.seconds(9),
        fields.has(10) ? Refusal.fromPayload(fields.bytes(10)) : null);
  }
}
