package dev.classvault.proto.license;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseTerms;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A license file, as text and as the bytes inside its armor. Only the issued terms and secret may
 * verify.
 */
class LicenseFuzz {
  private static final LicenseFile ISSUED = issue();

  private static LicenseFile issue() {
    Secret secret = new Secret(new byte[Secret.LENGTH]);
    SigningKey key = new SigningKey(secret);
    List<VerifyingKey> keys = List.of(key.verifyingKey());
    Hash token = Token.of(secret).hash();
    LicenseTerms terms =
        new LicenseTerms(
            "a",
            "b",
            "c",
            1,
            2,
            3,
            4,
            token,
            new byte[1],
            List.of(),
            new byte[1],
            new ChannelPosition(1, 1));
    return LicenseFile.create(
        new KeyList(key.verifyingKey(), 1, keys, keys).sign(key), terms, key, secret);
  }

  static Stream<byte[]> seeds() {
    byte[] text = ISSUED.text().getBytes(US_ASCII);
    return Stream.of(text, Armor.decode(text), ISSUED.token().header().getBytes(US_ASCII));
  }

  @MethodSource("seeds")
  @FuzzTest
  void verifiesAsIssuedOrFailsCleanly(byte[] input) {
    byte[] bytes = input == null ? new byte[0] : input;
    byte[] armored = Armor.encode(bytes).getBytes(US_ASCII);
    assertThat(Armor.decode(armored)).isEqualTo(bytes);
    Token.fromHeader(new String(bytes, US_ASCII));
    for (byte[] text : List.of(bytes, armored)) {
      try {
        LicenseFile file = LicenseFile.parse("fuzz", text);
        assertThat(file.verifiedTerms().toMessage().encode())
            .isEqualTo(ISSUED.verifiedTerms().toMessage().encode());
        assertThat(file.token().header()).isEqualTo(ISSUED.token().header());
      } catch (Failure e) {
        assertThat(e.exitCode()).isEqualTo(Failure.BAD_DATA);
      }
    }
  }
}
