package dev.classvault.proto.crypto;

import static dev.classvault.proto.Damage.secret;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.Damage;
import dev.classvault.proto.license.Token;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SignedTest {
  private static final byte[] PAYLOAD = {1, 2, 3};
  private static final SigningKey KEY = new SigningKey(secret(1));
  private static final List<VerifyingKey> TRUSTED = List.of(KEY.verifyingKey());

  @ParameterizedTest
  @EnumSource(
      names = {"KEY_LIST", "RELEASE", "POINTER", "EPOCH", "LICENSE_TERMS", "LICENSE_RECORD"})
  void verifyWhenDamagedInAnyWayRefuses(Kind kind) {
    Damage.assertAllRefused(
        KEY.sign(kind, 1, PAYLOAD),
        bytes -> assertThat(Signed.verify(kind, bytes, TRUSTED)).isEqualTo(PAYLOAD));
  }

  @Test
  void verifyWhenRelabelledAsAnotherKindRefuses() {
    byte[] relabelled = Kind.POINTER.wrap(Kind.RELEASE.unwrap(KEY.sign(Kind.RELEASE, 1, PAYLOAD)));
    assertThatThrownBy(() -> Signed.verify(Kind.POINTER, relabelled, TRUSTED))
        .hasMessageContaining("not signed by a current key");
  }

  @Test
  void verifyWhenTheFormatIsNewerNamesIt() {
    byte[] newer = KEY.sign(Kind.POINTER, 1, PAYLOAD);
    newer[2] = 2;
    assertThatThrownBy(() -> Signed.verify(Kind.POINTER, newer, TRUSTED))
        .hasMessageContaining("channel pointer has format 2");
  }

  @Test
  void verifyWhenANewerFormatIsAuthenticTellsItFromDamage() {
    byte[] newer = KEY.sign(Kind.POINTER, 4, PAYLOAD);
    assertThatThrownBy(() -> Signed.verify(Kind.POINTER, newer, TRUSTED))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("channel pointer has format 4");
    for (byte[] damaged : Damage.all(newer)) {
      assertThatThrownBy(() -> Signed.verify(Kind.POINTER, damaged, TRUSTED))
          .isInstanceOf(Failure.BadData.class);
    }
  }

  @Test
  void verifyWhenTheHeaderOfFormatThreeIsLoweredRefuses() {
    Damage.assertAllRefused(
        KEY.sign(Kind.LICENSE_RECORD, 3, PAYLOAD),
        bytes -> Signed.verify(Kind.LICENSE_RECORD, bytes, TRUSTED));
  }

  @Test
  void grantOpensOnlyForItsLicenseAndItsEpochs() {
    Hash token = Token.of(secret(3)).hash();
    Grant grant = Grant.wrap(List.of(secret(8), secret(9)), Grant.publicKey(secret(3)), token);
    assertThat(grant.unwrap(1, secret(3), token).reveal()).isEqualTo(secret(8).reveal());
    assertThat(grant.unwrap(2, secret(3), token).reveal()).isEqualTo(secret(9).reveal());
    assertThatThrownBy(() -> grant.unwrap(3, secret(3), token))
        .hasMessageContaining("key rotation");
    assertThatThrownBy(() -> grant.unwrap(1, secret(4), token))
        .hasMessageContaining("does not open");
    assertThatThrownBy(() -> grant.unwrap(1, secret(3), Hash.of(PAYLOAD)))
        .hasMessageContaining("does not open");
    assertThatThrownBy(
            () -> new Grant(2, new byte[5], grant.ciphertext()).unwrap(1, secret(3), token))
        .isInstanceOf(Failure.class);
  }

  /** Computed from docs/format.md with Python's hmac module. */
  @Test
  void deriveMatchesTheDocumentedVector() {
    assertThat(HexFormat.of().formatHex(secret(1).derive("token").reveal()))
        .isEqualTo("e7d0cb16e7ae5341925ad4f064969c49dd3b8591d3ee7544e4a6070671a64824");
  }
}
