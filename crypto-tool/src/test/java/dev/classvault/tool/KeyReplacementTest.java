package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.license.LicenseRecord;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.trust.EpochRecord;
import dev.classvault.proto.trust.KeyList;
import dev.classvault.proto.trust.Position;
import dev.classvault.tool.keys.Role;
import dev.classvault.tool.rekey.Vouched;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeyReplacementTest extends DeskTest {
  @Test
  void replaceKilledAtAnyWriteLocksNobodyOutAndResumes() throws IOException {
    String id = desk.pack("1").id();
    LicenseFile license = desk.issue();
    VerifyingKey old = desk.key(Role.LICENSE).verifyingKey();
    int kills = 0;
    while (!desk.store.survives(1, () -> desk.publisher().replaceSigningKeys(null))) {
      assertThat(++kills).isLessThan(10);
      assertThat(desk.launch(license)).isEqualTo("1");
      assertFails(Failure.SET_UP, "is being replaced", () -> desk.pack("2"));
    }
    assertThat(kills).isEqualTo(5);
    KeyList list = KeyList.verify(desk.store.get(StoreLayout.KEY_LIST), license.rootKey());
    assertThat(list.sequence()).isEqualTo(3);
    assertThat(list.licenseKeys()).hasSize(1).doesNotContain(old);
    assertThat(desk.publisher().releases(APP).on(STABLE).id()).isEqualTo(id);
    desk.pack("2");
    assertThat(desk.launch(license)).isEqualTo("2");
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void replaceListsWhatItSignedAndLeavesWhatNoKeySigned() throws IOException {
    LicenseFile license = desk.issue();
    String planted = StoreLayout.license("0123456789ab");
    desk.store.putIfAbsent(planted, desk.record(license));
    assertThat(desk.publisher().replaceSigningKeys(null).vouched())
        .extracting(Vouched::name)
        .containsExactly(StoreLayout.epoch(APP), StoreLayout.license(license.id()));
    assertThat(desk.notices).last().asString().contains("skipped", planted);
  }

  @Test
  void replaceRestartsAnEpochAndAMinimumThatAThiefRaised() throws IOException {
    desk.pack("1");
    LicenseFile license = desk.issue();
    SigningKey stolen = desk.key(Role.LICENSE);
    LicenseTerms terms = license.verifiedTerms().amended(0, 0, 0, new Position(Long.MAX_VALUE, 1));
    desk.overwrite(
        StoreLayout.license(license.id()),
        new LicenseRecord(terms, new Grant(9999, new byte[1], new byte[1]), 0).sign(stolen));
    desk.overwrite(StoreLayout.epoch(APP), new EpochRecord(APP, 9999, 9999).sign(stolen));
    assertFails(Failure.BAD_DATA, "keys replace", () -> desk.pack("2"));

    desk.publisher().replaceSigningKeys(null);
    desk.publisher().rotate(APP);
    assertThat(desk.pack("2").epoch()).isEqualTo(2);
    assertThat(desk.launch(license)).isEqualTo("2");
  }

  @Test
  void storeWithAnOlderKeyListIsRefused() throws IOException {
    Map<String, byte[]> before = desk.snapshot();
    desk.publisher().replaceSigningKeys(null);
    desk.restore(before);
    assertFails(Failure.BAD_DATA, "older than one that these keys have seen", desk::issue);
  }

  @Test
  void packThatAReplacementOvertakesSaysSoAndBlamesNoRecord() throws IOException {
    desk.pack("1");
    desk.store.before(StoreLayout.objects(APP), () -> desk.publisher().replaceSigningKeys(null));
    assertFails(Failure.SET_UP, "signing keys were replaced", () -> desk.pack("2"));
    assertThat(desk.faults()).isEmpty();
  }
}
