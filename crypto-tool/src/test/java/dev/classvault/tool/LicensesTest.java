package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.license.Renewal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LicensesTest extends PublisherTestBase {
  @Test
  void issueWorksBeforeAndAfterTheFirstPack() throws IOException {
    LicenseFile early = fixture.issue();
    fixture.pack("1");
    LicenseFile late = fixture.issue();
    assertThat(List.of(fixture.launch(early), fixture.launch(late))).containsOnly("1");
    assertThat(late.verifiedTerms().minimum())
        .isEqualTo(new ChannelPosition(1, fixture.now.toEpochMilli()));
    assertThat(fixture.notices)
        .singleElement()
        .asString()
        .contains("stable of shop has no release");
  }

  @Test
  void issueAndPackDoTheSameWorkHoweverManyLicensesExist() throws IOException {
    Path input = fixture.input("1");
    List<Integer> calls = new ArrayList<>();
    for (int licenses : new int[] {0, 0, 30}) {
      for (int i = 0; i < licenses; i++) {
        fixture.issue();
      }
      fixture.store.calls.set(0);
      fixture.issue();
      fixture.publisher().pack(PublisherFixture.request(input), APP, STABLE, "1");
      calls.add(fixture.store.calls.get());
    }
    assertThat(calls.get(2)).isEqualTo(calls.get(1));
  }

  @Test
  void expiryIsGoodThroughThatDayInUtc() throws IOException {
    String id = fixture.issue(PublisherFixture.terms().expiring(LocalDate.of(2030, 6, 1))).id();
    fixture.now = Instant.parse("2030-06-01T23:59:59Z");
    assertThat(fixture.publisher().license(id).state()).isEqualTo(LicenseStatus.State.ACTIVE);
    fixture.now = fixture.now.plusSeconds(1);
    assertThat(fixture.publisher().license(id).state()).isEqualTo(LicenseStatus.State.EXPIRED);
  }

  @Test
  void renewAfterARotationGrantsTheNewKey() throws IOException {
    LicenseFile license =
        fixture.issue(PublisherFixture.terms().expiring(LocalDate.of(2030, 1, 1)));
    fixture.publisher().rotate(APP);
    fixture.pack("1");
    assertFails(Failure.Refused.class, "no key for the release", () -> fixture.launch(license));
    fixture.publisher().renew(license.id(), new Renewal(Renewal.NEVER, null, null));
    assertThat(fixture.launch(license)).isEqualTo("1");
  }

  @Test
  void renewNeverRevivesARevokedLicenseEvenFromARolledBackStore() throws IOException {
    String id = fixture.issue().id();
    Map<String, byte[]> before = fixture.snapshot();
    fixture.publisher().revoke(id);
    fixture.restore(before);
    assertFails(
        Failure.Refused.class,
        "was revoked",
        () -> fixture.publisher().renew(id, new Renewal(null, null, null)));
    assertThat(fixture.faults()).anySatisfy(fault -> assertThat(fault).contains(id, "was revoked"));
  }

  @Test
  void revokeDuringARenewalWins() throws IOException {
    LicenseFile license = fixture.issue();
    fixture.pack("1");
    fixture.store.before(StoreLayout.LICENSES, () -> fixture.publisher().revoke(license.id()));
    assertFails(
        Failure.Refused.class,
        "was revoked",
        () -> fixture.publisher().renew(license.id(), new Renewal(null, null, null)));
    assertFails(Failure.Refused.class, "was revoked", () -> fixture.launch(license));
  }

  @Test
  void issueNeverOverwritesAFile() throws IOException {
    Path file = Files.writeString(fixture.folder.resolve("a.license"), "another customer's");
    assertFails(
        Failure.Usage.class,
        "exists already",
        () -> fixture.publisher().issue(PublisherFixture.terms(), file));
    assertThat(file).hasContent("another customer's");
    assertThat(fixture.publisher().licenses(null)).isEmpty();
  }

  @Test
  void issueThatTheStoreRefusesLeavesNoFile() throws IOException {
    Path file = fixture.folder.resolve("a.license");
    assertThat(
            fixture.store.completesWithin(
                1, () -> fixture.publisher().issue(PublisherFixture.terms(), file)))
        .isFalse();
    assertThat(file).doesNotExist();
  }

  @Test
  void issueForAHostThatTheCertificateLacksWarns() throws IOException {
    fixture.pack("1");
    LicenseFile license =
        fixture.issue(LicenseRequest.of(APP, "A", "HTTPS://other.example.com/vault/"));
    assertThat(license.verifiedTerms().servers())
        .containsExactly("https://other.example.com/vault");
    assertThat(fixture.notices).singleElement().asString().contains("--host other.example.com");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://a.example",
        "a.example:8443",
        "https://",
        "https://u:p@a.example",
        "https://a.example/?q",
        "https://a.example:99999"
      })
  void serverThatIsNoPlainHttpsUrlIsRefused(String url) {
    assertFails(Failure.Usage.class, "https URL", () -> LicenseRequest.of(APP, "A", url));
  }

  @Test
  void idThatIsAPathIsRefused() {
    assertFails(
        Failure.Usage.class, "not a license id", () -> fixture.publisher().revoke("../root.key"));
  }

  @Test
  void renewThatLeavesALicenseExpiredGrantsNoNewKey() throws IOException {
    LicenseFile license =
        fixture.issue(PublisherFixture.terms().expiring(LocalDate.of(2030, 1, 1)));
    fixture.publisher().rotate(APP);
    fixture.pack("1");
    LicenseStatus renewed =
        fixture.publisher().renew(license.id(), new Renewal(null, Duration.ZERO, null));
    assertThat(renewed.terms().offline()).isZero();
    assertFails(Failure.Refused.class, "no key for the release", () -> fixture.launch(license));
  }

  @Test
  void listAfterARevocationThatFailedSaysThatTheStoreStillAdmitsTheLicense() throws IOException {
    fixture.pack("1");
    String id = fixture.issue().id();
    assertThat(fixture.store.completesWithin(0, () -> fixture.publisher().revoke(id))).isFalse();
    fixture.publisher().licenses(null);
    assertThat(fixture.notices).singleElement().asString().contains("still admits license " + id);
  }

  @Test
  void issueForAHostThatNoCertificateCanNameIssuesNothing() throws IOException {
    LicenseRequest request = LicenseRequest.of(APP, "A", "https://" + "a".repeat(64) + ".example");
    assertFails(Failure.Usage.class, "not a host name", () -> fixture.issue(request));
    assertThat(fixture.publisher().licenses(null)).isEmpty();
  }
}
