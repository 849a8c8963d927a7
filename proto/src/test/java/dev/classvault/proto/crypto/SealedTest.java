package dev.classvault.proto.crypto;

import static dev.classvault.proto.Damage.secret;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.Damage;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.NameTable;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;

class SealedTest {
  private static final byte[] PLAIN = "the plain bytes of a block".getBytes(UTF_8);

  @ParameterizedTest
  @EnumSource(
      mode = Mode.INCLUDE,
      names = {"MANIFEST", "INDEX", "BLOCK", "USE_ORDER"})
  void openWhenDamagedInAnyWayRefuses(Kind kind) {
    Sealed sealed = Sealed.seal(kind, secret(1), PLAIN, 6);
    Damage.assertAllRefused(
        sealed.bytes(),
        bytes -> assertThat(Sealed.open(kind, sealed.ref(), bytes)).isEqualTo(PLAIN));
  }

  @Test
  void sealGivesTheSameObjectForTheSameContentAndAnotherKeyForAnyOther() {
    Sealed sealed = Sealed.seal(Kind.BLOCK, secret(1), PLAIN, 6);
    assertThat(Sealed.seal(Kind.BLOCK, secret(1), PLAIN, 6).bytes()).isEqualTo(sealed.bytes());
    assertThat(
            Stream.of(
                    sealed,
                    Sealed.seal(Kind.BLOCK, secret(2), PLAIN, 6),
                    Sealed.seal(Kind.INDEX, secret(1), PLAIN, 6),
                    Sealed.seal(Kind.BLOCK, secret(1), PLAIN, 0),
                    Sealed.seal(Kind.BLOCK, secret(1), new byte[1], 6))
                .map(each -> HexFormat.of().formatHex(each.ref().key().reveal())))
        .doesNotHaveDuplicates();
  }

  @Test
  void openWhenReEncryptedWithTheRealKeyRefusesByHash() {
    Sealed real = Sealed.seal(Kind.BLOCK, secret(1), PLAIN, 6);
    Sealed forged =
        Sealed.sealWithSingleUseKey(
            Kind.BLOCK, real.ref().key(), "the other bytes of a block".getBytes(UTF_8));
    assertThatThrownBy(() -> Sealed.open(Kind.BLOCK, real.ref(), forged.bytes()))
        .hasMessageContaining("does not match its signed hash");
  }

  @Test
  void openWhenItInflatesPastItsLengthRefuses() {
    Sealed bomb = Sealed.seal(Kind.BLOCK, secret(1), new byte[8 << 20], 9);
    Ref lying =
        new Ref(bomb.ref().hash(), bomb.ref().key(), bomb.ref().sealedLength(), 100, new byte[0]);
    assertThatThrownBy(() -> Sealed.open(Kind.BLOCK, lying, bomb.bytes()))
        .hasMessageContaining("does not open with its key and length");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1023, 1024, 1025, 300_000})
  void openGivesBackIncompressibleBytesOfAnyLength(int length) {
    byte[] plain = new byte[length];
    new Random(length).nextBytes(plain);
    Sealed sealed = Sealed.seal(Kind.BLOCK, secret(1), plain, 6);
    assertThat(Sealed.open(Kind.BLOCK, sealed.ref(), sealed.bytes())).isEqualTo(plain);
  }

  @Test
  void boxWhenDamagedOrUnderAnotherKeyDoesNotOpen() {
    byte[] box = EncryptedFile.encrypt(Kind.CLIENT_STATE, Kind.FIRST_FORMAT, secret(1), PLAIN);
    assertThat(EncryptedFile.decrypt(Kind.CLIENT_STATE, secret(1), box)).isEqualTo(PLAIN);
    assertThat(EncryptedFile.encrypt(Kind.CLIENT_STATE, Kind.FIRST_FORMAT, secret(1), PLAIN))
        .isNotEqualTo(box);
    assertThat(EncryptedFile.decrypt(Kind.CLIENT_STATE, secret(2), box)).isNull();
    assertThat(Damage.all(box))
        .allMatch(damaged -> EncryptedFile.decrypt(Kind.CLIENT_STATE, secret(1), damaged) == null);
  }

  @Test
  void plainTablesWhenDamagedInAnyWayAreRefused() {
    byte[] catalog = new Catalog(secret(1), List.of(Hash.of(PLAIN)), List.of(), List.of()).encode();
    Damage.assertAllRefused(catalog, bytes -> Catalog.open(Hash.of(catalog), bytes));
    byte[] table = NameTable.encode(List.of(Hash.of(PLAIN)), List.of(new NameTable.Row(7, 0)));
    Damage.assertAllRefused(table, bytes -> NameTable.open(Hash.of(table), bytes));
  }
}
