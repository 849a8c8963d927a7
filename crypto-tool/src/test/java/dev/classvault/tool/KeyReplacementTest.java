package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.license.Renewal;
import dev.classvault.tool.rekey.ResigningReview;
import dev.classvault.tool.rekey.ReviewedRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyReplacementTest extends DeskTest {
  @Test
  void replaceKilledAtAnyWriteLocksNobodyOutAndResumes() throws IOException {
    String id = desk.pack("1").id();
    LicenseFile license = desk.issue();
    VerifyingKey old = desk.key(KeyRole.LICENSE).verifyingKey();
    int kills = 0;
    while (!desk.store.survives(1, () -> desk.replaceSigningKeys(null))) {
      assertThat(++kills).isLessThan(10);
      assertThat(desk.launch(license)).isEqualTo("1");
      assertFails(Failure.SetUp.class, "is being replaced", () -> desk.pack("2"));
    }
    assertThat(kills).isEqualTo(5);
    KeyList list = KeyList.verify(desk.store.get(StoreLayout.KEY_LIST), license.rootKey());
    assertThat(list.sequence()).isGreaterThanOrEqualTo(desk.now.toEpochMilli());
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
    assertThat(desk.replaceSigningKeys(null).vouched())
        .extracting(ReviewedRecord::name)
        .containsExactly(StoreLayout.epoch(APP), StoreLayout.license(license.id()));
    assertThat(desk.notices).last().asString().contains("skipped", planted);
  }

  @Test
  void replaceRestartsAnEpochAndAMinimumThatAThiefRaised() throws IOException {
    desk.pack("1");
    LicenseFile license = desk.issue();
    SigningKey stolen = desk.key(KeyRole.LICENSE);
    LicenseTerms terms =
        license.verifiedTerms().amended(0, 0, 0, new ChannelPosition(Long.MAX_VALUE, 1));
    desk.overwrite(
        StoreLayout.license(license.id()),
        new LicenseRecord(terms, new Grant(9999, new byte[1], new byte[1]), 0).sign(stolen));
    desk.overwrite(StoreLayout.epoch(APP), new EpochRecord(APP, 9999, 9999).sign(stolen));
    assertFails(Failure.BadData.class, "keys replace", () -> desk.pack("2"));

    desk.replaceSigningKeys(null);
    desk.publisher().rotate(APP);
    assertThat(desk.pack("2").epoch()).isEqualTo(3);
    assertThat(desk.launch(license)).isEqualTo("2");
  }

  private ResigningReview declined(Set<String> dropped) throws IOException {
    List<ResigningReview> shown = new ArrayList<>();
    Map<String, byte[]> before = desk.snapshot();
    assertFails(
        Failure.Usage.class,
        "nothing was signed",
        () -> desk.publisher().replaceSigningKeys(null, dropped, review -> !shown.add(review)));
    assertThat(desk.snapshot()).containsExactlyEntriesOf(before);
    assertThat(desk.settings().keys().resolve("release.next.key")).doesNotExist();
    return shown.get(0);
  }

  @Test
  void replaceShowsAThiefsRecordsFirstAndDropsThoseThatAreNamed() throws IOException {
    desk.pack("1");
    LicenseFile customer = desk.issue();
    String honest = declined(Set.of()).code();
    assertThat(declined(Set.of()).code()).isEqualTo(honest);
    Publisher thief =
        desk.copyOfKeys("keylist", "authority.der", "master.key", "release.key", "license.key");
    String license = StoreLayout.license(thief.issue(Desk.terms(), text -> {}).terms().id());
    String release =
        StoreLayout.release(
            APP, thief.pack(Desk.request(desk.input("evil")), APP, STABLE, "evil").release().id());

    ResigningReview review = declined(Set.of());
    assertThat(review.code()).isNotEqualTo(honest).isNotEqualTo(declined(Set.of(license)).code());
    assertThat(review.records()).extracting(ReviewedRecord::name).contains(license, release);
    assertThat(review.records())
        .filteredOn(record -> record.description().contains("CHANGED ELSEWHERE"))
        .extracting(ReviewedRecord::name)
        .containsExactly(StoreLayout.pointer(APP, STABLE));
    assertFails(
        Failure.Usage.class,
        "licenses/typo is not",
        () -> desk.publisher().replaceSigningKeys(null, Set.of("licenses/typo"), any -> true));

    desk.publisher().replaceSigningKeys(null, Set.of(license, release), any -> true);
    assertThat(desk.snapshot())
        .doesNotContainKeys(license, release, StoreLayout.pointer(APP, STABLE));
    assertFails(Failure.SetUp.class, "is owed", () -> desk.pack("early"));
    desk.publisher().rotate(APP);
    desk.pack("2");
    assertThat(desk.launch(customer)).isEqualTo("2");
    assertThat(desk.faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void replaceSignsNothingThatWasWrittenAfterTheReview(boolean added) throws IOException {
    LicenseFile license = desk.issue();
    VerifyingKey old = desk.key(KeyRole.LICENSE).verifyingKey();
    String name = StoreLayout.license(added ? "0123456789ab" : license.id());
    byte[] planted =
        new LicenseRecord(license.verifiedTerms(), null, 7).sign(desk.key(KeyRole.LICENSE));
    desk.store.before(StoreLayout.KEY_LIST, () -> desk.overwrite(name, planted));
    assertFails(
        Failure.SetUp.class, name + " was written after", () -> desk.replaceSigningKeys(null));
    assertThat(desk.store.get(name)).isEqualTo(planted);
    assertThat(desk.key(KeyRole.LICENSE).verifyingKey()).isEqualTo(old);
  }

  @Test
  void replaceRestartsALicenseSequenceThatAThiefRaised() throws IOException {
    LicenseFile license = desk.issue();
    LicenseRecord record = desk.verifiedRecord(license);
    desk.overwrite(
        StoreLayout.license(license.id()),
        new LicenseRecord(record.terms(), record.grant(), Long.MAX_VALUE)
            .sign(desk.key(KeyRole.LICENSE)));
    desk.publisher().rotate(APP);
    Renewal renewal = new Renewal(Renewal.NEVER, null, null);
    assertFails(
        Failure.BadData.class, "keys replace", () -> desk.publisher().renew(license.id(), renewal));
    desk.replaceSigningKeys(null);
    desk.publisher().renew(license.id(), renewal);
    assertThat(desk.verifiedRecord(license).sequence()).isEqualTo(desk.now.toEpochMilli() + 1);
  }

  @Test
  void storeWithAnOlderKeyListIsRefused() throws IOException {
    Map<String, byte[]> before = desk.snapshot();
    desk.replaceSigningKeys(null);
    desk.restore(before);
    assertFails(Failure.BadData.class, "older than one that these keys have seen", desk::issue);
  }

  @Test
  void packThatAReplacementOvertakesSaysSoAndBlamesNoRecord() throws IOException {
    desk.pack("1");
    desk.store.before(StoreLayout.objects(APP), () -> desk.replaceSigningKeys(null));
    assertFails(Failure.SetUp.class, "signing keys were replaced", () -> desk.pack("2"));
    assertThat(desk.faults()).isEmpty();
  }
}
