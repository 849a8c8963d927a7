package dev.classvault.proto.signed;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.classvault.proto.Decoders;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.trust.LicenseRevision;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.proto.trust.VerifiedRelease;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The payloads of signed records, and the responses and files that carry them. */
class RecordFuzz {
  private static final Secret SECRET = new Secret(new byte[Secret.LENGTH]);
  private static final Hash HASH = Hash.of(new byte[0]);
  private static final Ref REF = new Ref(HASH, SECRET, 1, 1, new byte[0]);
  private static final SigningKey KEY = new SigningKey(SECRET);
  private static final ChannelPosition POSITION = new ChannelPosition(1, 1);
  private static final LicenseTerms TERMS =
      new LicenseTerms(
          "a", "b", "c", 1, 2, 3, 4, HASH, new byte[1], List.of("d"), new byte[1], POSITION);
  private static final Refusal REFUSAL = new Refusal(Refusal.Reason.EXPIRED, 1);

  private static final List<Consumer<byte[]>> DECODERS =
      List.of(
          bytes -> KeyList.claimedRootKey(Kind.KEY_LIST.wrap(bytes)),
          bytes -> Pointer.decode(bytes).admits(""),
          EpochRecord::decode,
          bytes -> readAll(new ReleaseRecord(bytes)),
          bytes -> LicenseRecord.decode(bytes).terms().title(),
          bytes -> ClientState.decode(bytes).encode(),
          bytes -> LauncherPin.decode(Kind.LAUNCHER_PIN.wrap(bytes)).cacheFolder(),
          bytes -> LaunchResponse.decode(Kind.LAUNCH.wrap(bytes)).digest(),
          LaunchResponse::decode,
          bytes -> {
            throw Refusal.decode(Kind.REFUSAL.wrap(bytes)).explain(TERMS);
          });

  static Stream<byte[]> seeds() {
    VerifiedRelease held = new VerifiedRelease("e", "f", REF);
    Grant grant = new Grant(1, new byte[1], new byte[1]);
    return Stream.of(
        Signed.unverifiedPayload(
            Kind.POINTER, new Pointer("a", "b", 1, HASH, List.of("c")).sign(KEY)),
        Signed.unverifiedPayload(Kind.LICENSE_RECORD, new LicenseRecord(TERMS, grant, 0).sign(KEY)),
        new ClientState(
                new TrustChain(TERMS, POSITION, held),
                HASH,
                held,
                1,
                2,
                3,
                REFUSAL,
                new LicenseRevision(1, 1),
                4)
            .encode(),
        Kind.LAUNCHER_PIN.unwrap(new LauncherPin("a", KEY.verifyingKey()).encode()),
        REFUSAL.toMessage().encode());
  }

  @MethodSource("seeds")
  @FuzzTest
  void decodesOrFailsCleanly(byte[] bytes) {
    Decoders.decodeOrFailCleanly(DECODERS, bytes, e -> assertThat(e.report()).hasLineCount(2));
  }

  private static void readAll(ReleaseRecord release) {
    assertThat(release.created()).isAfterOrEqualTo(Instant.EPOCH);
    assertThat(release.epoch()).isNotNegative();
    release.manifestHash();
    release.catalog();
    release.manifest(SECRET);
  }
}
