package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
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

class KeyReplacementTest extends PublisherTestBase {
  @Test
  void replaceKilledAtAnyWriteLocksNobodyOutAndResumes() throws IOException {
    String id = fixture.pack("1").id();
    LicenseFile license = fixture.issue();
    VerifyingKey old = fixture.key(KeyRole.LICENSE).verifyingKey();
    int kills = 0;
    while (!fixture.store.completesWithin(1, () -> fixture.replaceSigningKeys(null))) {
      assertThat(++kills).isLessThan(10);
      assertThat(fixture.launch(license)).isEqualTo("1");
      assertFails(Failure.SetUp.class, "is being replaced", () -> fixture.pack("2"));
    }
    assertThat(kills).isEqualTo(5);
    KeyList list = KeyList.verify(fixture.store.get(StoreLayout.KEY_LIST), license.rootKey());
    assertThat(list.sequence()).isGreaterThanOrEqualTo(fixture.now.toEpochMilli());
    assertThat(list.licenseKeys()).hasSize(1).doesNotContain(old);
    assertThat(fixture.publisher().releases(APP).on(STABLE).id()).isEqualTo(id);
    fixture.pack("2");
    assertThat(fixture.launch(license)).isEqualTo("2");
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void replaceListsWhatItSignedAndLeavesWhatNoKeySigned() throws IOException {
    LicenseFile license = fixture.issue();
    String planted = StoreLayout.license("0123456789ab");
    fixture.store.putIfAbsent(planted, fixture.record(license));
    assertThat(fixture.replaceSigningKeys(null).reviewed())
        .extracting(ReviewedRecord::name)
        .containsExactly(StoreLayout.epoch(APP), StoreLayout.license(license.id()));
    assertThat(fixture.notices).last().asString().contains("skipped", planted);
  }

  @Test
  void replaceRestartsAnEpochAndAMinimumThatAThiefRaised() throws IOException {
    fixture.pack("1");
    LicenseFile license = fixture.issue();
    SigningKey stolen = fixture.key(KeyRole.LICENSE);
    LicenseTerms terms =
        license.verifiedTerms().amended(0, 0, 0, new ChannelPosition(Long.MAX_VALUE, 1));
    fixture.overwrite(
        StoreLayout.license(license.id()),
        new LicenseRecord(terms, new Grant(9999, new byte[1], new byte[1]), 0).sign(stolen));
    fixture.overwrite(StoreLayout.epoch(APP), new EpochRecord(APP, 9999, 9999).sign(stolen));
    assertFails(Failure.BadData.class, "keys replace", () -> fixture.pack("2"));

    fixture.replaceSigningKeys(null);
    fixture.publisher().rotate(APP);
    assertThat(fixture.pack("2").epoch()).isEqualTo(3);
    assertThat(fixture.launch(license)).isEqualTo("2");
  }

  private ResigningReview declined(Set<String> dropped) throws IOException {
    List<ResigningReview> shown = new ArrayList<>();
    Map<String, byte[]> before = fixture.snapshot();
    assertFails(
        Failure.Usage.class,
        "nothing was signed",
        () -> fixture.publisher().replaceSigningKeys(null, dropped, review -> !shown.add(review)));
    assertThat(fixture.snapshot()).containsExactlyEntriesOf(before);
    assertThat(fixture.settings().keys().resolve("release.next.key")).doesNotExist();
    return shown.get(0);
  }

  @Test
  void replaceShowsAThiefsRecordsFirstAndDropsThoseThatAreNamed() throws IOException {
    fixture.pack("1");
    LicenseFile customer = fixture.issue();
    String honest = declined(Set.of()).code();
    assertThat(declined(Set.of()).code()).isEqualTo(honest);
    Publisher thief =
        fixture.copyOfKeys("keylist", "authority.der", "master.key", "release.key", "license.key");
    String license =
        StoreLayout.license(thief.issue(PublisherFixture.terms(), text -> {}).terms().id());
    String release =
        StoreLayout.release(
            APP,
            thief
                .pack(PublisherFixture.request(fixture.input("evil")), APP, STABLE, "evil")
                .release()
                .id());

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
        () -> fixture.publisher().replaceSigningKeys(null, Set.of("licenses/typo"), any -> true));

    fixture.publisher().replaceSigningKeys(null, Set.of(license, release), any -> true);
    assertThat(fixture.snapshot())
        .doesNotContainKeys(license, release, StoreLayout.pointer(APP, STABLE));
    assertFails(Failure.SetUp.class, "is owed", () -> fixture.pack("early"));
    fixture.publisher().rotate(APP);
    fixture.pack("2");
    assertThat(fixture.launch(customer)).isEqualTo("2");
    assertThat(fixture.faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void replaceSignsNothingThatWasWrittenAfterTheReview(boolean added) throws IOException {
    LicenseFile license = fixture.issue();
    VerifyingKey old = fixture.key(KeyRole.LICENSE).verifyingKey();
    String name = StoreLayout.license(added ? "0123456789ab" : license.id());
    byte[] planted =
        new LicenseRecord(license.verifiedTerms(), null, 7).sign(fixture.key(KeyRole.LICENSE));
    fixture.store.before(StoreLayout.KEY_LIST, () -> fixture.overwrite(name, planted));
    assertFails(
        Failure.SetUp.class, name + " was written after", () -> fixture.replaceSigningKeys(null));
    assertThat(fixture.store.get(name)).isEqualTo(planted);
    assertThat(fixture.key(KeyRole.LICENSE).verifyingKey()).isEqualTo(old);
  }

  @Test
  void replaceRestartsALicenseSequenceThatAThiefRaised() throws IOException {
    LicenseFile license = fixture.issue();
    LicenseRecord record = fixture.verifiedRecord(license);
    fixture.overwrite(
        StoreLayout.license(license.id()),
        new LicenseRecord(record.terms(), record.grant(), Long.MAX_VALUE)
            .sign(fixture.key(KeyRole.LICENSE)));
    fixture.publisher().rotate(APP);
    Renewal renewal = new Renewal(Renewal.NEVER, null, null);
    assertFails(
        Failure.BadData.class,
        "keys replace",
        () -> fixture.publisher().renew(license.id(), renewal));
    fixture.replaceSigningKeys(null);
    fixture.publisher().renew(license.id(), renewal);
    assertThat(fixture.verifiedRecord(license).sequence())
        .isEqualTo(fixture.now.toEpochMilli() + 1);
  }

  @Test
  void storeWithAnOlderKeyListIsRefused() throws IOException {
    Map<String, byte[]> before = fixture.snapshot();
    fixture.replaceSigningKeys(null);
    fixture.restore(before);
    assertFails(Failure.BadData.class, "older than one that these keys have seen", fixture::issue);
  }

  @Test
  void packThatAReplacementOvertakesSaysSoAndBlamesNoRecord() throws IOException {
    fixture.pack("1");
    fixture.store.before(StoreLayout.objects(APP), () -> fixture.replaceSigningKeys(null));
    assertFails(Failure.SetUp.class, "signing keys were replaced", () -> fixture.pack("2"));
    assertThat(fixture.faults()).isEmpty();
  }
}
