package dev.classvault.proto.license;

import static dev.classvault.proto.Damage.secret;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.Damage;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.schema.ClientStateMessage;
import dev.classvault.proto.schema.LicenseFileMessage;
import dev.classvault.proto.schema.LicenseTermsMessage;
import dev.classvault.proto.schema.RefusalMessage;
import dev.classvault.proto.schema.VerifiedReleaseMessage;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A license file and a client's state as a later version might write them. */
class LaterVersionTest {
  private static final SigningKey KEY = new SigningKey(secret(1));
  private static final Secret SECRET = secret(2);
  private static final String UNSUPPORTED =
      "(Example) has the term \"seats\", which this classvault does not support";

  /** Field 400, with the text "later". */
  private static final UnknownFields LATER =
      Message.parse(new LicenseFileMessage(), HexFormat.of().parseHex("8219056c61746572"))
          .unknownFields;

  private static LicenseTermsMessage terms(String... required) {
    LicenseTermsMessage terms = new LicenseTermsMessage();
    terms.app = "app";
    terms.channel = "stable";
    terms.customer = "Example";
    terms.servers.add("https://a");
    terms.tokenHash = Token.of(SECRET).hash().bytes();
    terms.requiredTerms.addAll(List.of(required));
    terms.unknownFields = LATER;
    return terms;
  }

  private static byte[] file(int format, LicenseTermsMessage terms, UnknownFields unknown) {
    LicenseFileMessage file = new LicenseFileMessage();
    file.keyList =
        new KeyList(KEY.verifyingKey(), 1, List.of(), List.of(KEY.verifyingKey()), LATER).sign(KEY);
    file.terms = KEY.sign(Kind.LICENSE_TERMS, format, terms.encode());
    file.secret = SECRET.reveal();
    file.unknownFields = unknown;
    return Kind.LICENSE_FILE.wrap(format, file.encode());
  }

  private static LicenseFile open(String text) {
    LicenseFile license = LicenseFile.parse("file", text.getBytes(US_ASCII));
    license.verifiedTerms();
    return license;
  }

  private static ClientStateMessage state(LicenseTermsMessage terms) {
    Hash hash = Hash.of(new byte[0]);
    VerifiedReleaseMessage release = new VerifiedReleaseMessage();
    release.manifest = new Ref(hash, SECRET, 1, 1, new byte[0], LATER).toMessage();
    release.unknownFields = LATER;
    ClientStateMessage state = new ClientStateMessage();
    state.terms = terms;
    state.launchDigest = hash.bytes();
    state.current = release;
    state.fallback = release;
    state.refusal = new RefusalMessage();
    state.refusal.unknownFields = LATER;
    state.unknownFields = LATER;
    return state;
  }

  @Test
  void licenseFileWithUnknownFieldsOpensAndIsWrittenUnchanged() {
    String text = Armor.encode(file(1, terms(), LATER));
    assertThat(open(text).verifiedTerms().unknownFields()).isEqualTo(LATER);
    assertThat(open(text).text()).isEqualTo(text);
    assertThat(open("Your license:\n" + text + "Once more:\n" + text).text()).isEqualTo(text);
  }

  @Test
  void licenseFileDamagedInAnyWayIsRefusedAsDamaged() {
    Damage.assertAllRefused(
        file(1, terms(), UnknownFields.NONE), bytes -> open(Armor.encode(bytes)));
  }

  @Test
  void licenseFileWithAnUnsupportedTermIsRefusedByName() {
    assertThatThrownBy(() -> open(Armor.encode(file(3, terms("seats"), LATER))))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining(UNSUPPORTED);
  }

  @Test
  void damagedLicenseOfALaterFormatDoesNotGiveWayToAQuotedOne() {
    String cut = Armor.encode(file(3, terms("seats"), LATER)).substring(0, 400);
    assertThatThrownBy(() -> open(cut + "\n" + Armor.encode(file(1, terms(), LATER))))
        .hasMessageContaining("the first is damaged");
  }

  @Test
  void stateWhenUpdatedKeepsUnknownFieldsAtEveryDepth() {
    ClientStateMessage state = state(terms());
    byte[] updated = ClientState.decode(state.encode()).seenAt(5).encode();
    state.latestLocalTime = 5;
    assertThat(updated).isEqualTo(state.encode());
  }

  @Test
  void stateWithAnUnsupportedTermIsRefusedByName() {
    byte[] stored =
        EncryptedFile.encrypt(Kind.CLIENT_STATE, 3, SECRET, state(terms("seats")).encode());
    assertThatThrownBy(
            () -> ClientState.decode(EncryptedFile.decrypt(Kind.CLIENT_STATE, SECRET, stored)))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining(UNSUPPORTED);
  }

  @Test
  void stateWhenItsFormatIsLoweredOrTooNewDoesNotDecrypt() {
    byte[] lowered = EncryptedFile.encrypt(Kind.CLIENT_STATE, 3, SECRET, new byte[1]);
    lowered[2] = 1;
    assertThat(EncryptedFile.decrypt(Kind.CLIENT_STATE, SECRET, lowered)).isNull();
    byte[] newer = EncryptedFile.encrypt(Kind.CLIENT_STATE, Kind.FORMAT + 1, SECRET, new byte[1]);
    assertThat(EncryptedFile.decrypt(Kind.CLIENT_STATE, SECRET, newer)).isNull();
  }
}
