package dev.classvault.proto.trust;

import static dev.classvault.proto.Damage.secret;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.release.Program;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TrustChainTest {
  private static final SigningKey ROOT = new SigningKey(secret(1));
  private static final SigningKey OLD = new SigningKey(secret(2));
  private static final SigningKey NEW = new SigningKey(secret(3));
  private static final Secret LICENSE = secret(4);
  private static final Secret EPOCH = secret(5);

  /** A client that has seen pointer 7 under key list 1 is offered this pointer under list 2. */
  private static TrustChain offer(long sequence, SigningKey signer, SigningKey... trusted) {
    List<VerifyingKey> keys = Stream.of(trusted).map(SigningKey::verifyingKey).toList();
    byte[] keyList = new KeyList(ROOT.verifyingKey(), 2, keys, keys).sign(ROOT);
    LicenseTerms terms =
        new LicenseTerms(
            "app",
            "stable",
            "Example",
            0,
            0,
            0,
            0,
            Token.of(LICENSE).hash(),
            Grant.publicKey(LICENSE),
            List.of(),
            new byte[0],
            new ChannelPosition(1, 1));
    ReleaseManifest manifest =
        new ReleaseManifest(
            "",
            17,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            false,
            false,
            "",
            null,
            null,
            false,
            new Program(List.of(), new TreeMap<>(), "", false),
            1);
    ReleaseRecord release =
        ReleaseRecord.draft("app", "1", Instant.EPOCH, 1, EPOCH, manifest, terms.tokenHash())
            .release();
    LaunchResponse launch =
        new LaunchResponse(
            keyList,
            new LicenseRecord(
                    terms, Grant.wrap(List.of(EPOCH), terms.grantKey(), terms.tokenHash()), 0)
                .sign(signer),
            new Pointer("app", "stable", sequence, release.hash(), List.of()).sign(signer),
            release.sign(signer),
            new byte[0],
            0);
    return TrustChain.verify(
        LicenseFile.create(keyList, terms, signer, LICENSE),
        launch,
        new ChannelPosition(1, 7),
        "seen");
  }

  @Test
  void verifyWhileKeysAreBeingReplacedRefusesAnOlderPointer() {
    assertThat(offer(7, OLD, OLD, NEW).position()).isEqualTo(new ChannelPosition(2, 7));
    assertThatThrownBy(() -> offer(6, OLD, OLD, NEW))
        .hasMessageContaining("channel pointer offered is older");
  }

  @Test
  void verifyOnceKeysAreReplacedLetsTheSequenceStartAgain() {
    assertThat(offer(1, NEW, NEW).position()).isEqualTo(new ChannelPosition(2, 1));
  }
}
