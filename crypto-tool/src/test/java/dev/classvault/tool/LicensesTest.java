package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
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

class LicensesTest extends DeskTest {
  @Test
  void issueWorksBeforeAndAfterTheFirstPack() throws IOException {
    LicenseFile early = desk.issue();
    desk.pack("1");
    LicenseFile late = desk.issue();
    assertThat(List.of(desk.launch(early), desk.launch(late))).containsOnly("1");
    assertThat(late.verifiedTerms().minimum())
        .isEqualTo(new ChannelPosition(1, desk.now.toEpochMilli()));
    assertThat(desk.notices).singleElement().asString().contains("stable of shop has no release");
  }

  @Test
  void issueAndPackDoTheSameWorkHoweverManyLicensesExist() throws IOException {
    Path input = desk.input("1");
    List<Integer> calls = new ArrayList<>();
    for (int licenses : new int[] {0, 0, 30}) {
      for (int i = 0; i < licenses; i++) {
        desk.issue();
      }
      desk.store.calls.set(0);
      desk.issue();
      desk.publisher().pack(Desk.request(input), APP, STABLE, "1");
      calls.add(desk.store.calls.get());
    }
    assertThat(calls.get(2)).isEqualTo(calls.get(1));
  }

  @Test
  void expiryIsGoodThroughThatDayInUtc() throws IOException {
    String id = desk.issue(Desk.terms().expiring(LocalDate.of(2030, 6, 1))).id();
    desk.now = Instant.parse("2030-06-01T23:59:59Z");
    assertThat(desk.publisher().license(id).state()).isEqualTo(LicenseStatus.State.ACTIVE);
    desk.now = desk.now.plusSeconds(1);
    assertThat(desk.publisher().license(id).state()).isEqualTo(LicenseStatus.State.EXPIRED);
  }

  @Test
  void renewAfterARotationGrantsTheNewKey() throws IOException {
    LicenseFile license = desk.issue(Desk.terms().expiring(LocalDate.of(2030, 1, 1)));
    desk.publisher().rotate(APP);
    desk.pack("1");
    assertFails(Failure.Refused.class, "no key for the release", () -> desk.launch(license));
    desk.publisher().renew(license.id(), new Renewal(Renewal.NEVER, null, null));
    assertThat(desk.launch(license)).isEqualTo("1");
  }

  @Test
  void renewNeverRevivesARevokedLicenseEvenFromARolledBackStore() throws IOException {
    String id = desk.issue().id();
    Map<String, byte[]> before = desk.snapshot();
    desk.publisher().revoke(id);
    desk.restore(before);
    assertFails(
        Failure.Refused.class,
        "was revoked",
        () -> desk.publisher().renew(id, new Renewal(null, null, null)));
    assertThat(desk.faults()).anySatisfy(fault -> assertThat(fault).contains(id, "was revoked"));
  }

  @Test
  void revokeDuringARenewalWins() throws IOException {
    LicenseFile license = desk.issue();
    desk.pack("1");
    desk.store.before(StoreLayout.LICENSES, () -> desk.publisher().revoke(license.id()));
    assertFails(
        Failure.Refused.class,
        "was revoked",
        () -> desk.publisher().renew(license.id(), new Renewal(null, null, null)));
    assertFails(Failure.Refused.class, "was revoked", () -> desk.launch(license));
  }

  @Test
  void issueNeverOverwritesAFile() throws IOException {
    Path file = Files.writeString(desk.folder.resolve("a.license"), "another customer's");
    assertFails(
        Failure.Usage.class, "exists already", () -> desk.publisher().issue(Desk.terms(), file));
    assertThat(file).hasContent("another customer's");
    assertThat(desk.publisher().licenses(null)).isEmpty();
  }

  @Test
  void issueThatTheStoreRefusesLeavesNoFile() throws IOException {
    Path file = desk.folder.resolve("a.license");
    assertThat(desk.store.survives(1, () -> desk.publisher().issue(Desk.terms(), file))).isFalse();
    assertThat(file).doesNotExist();
  }

  @Test
  void issueForAHostThatTheCertificateLacksWarns() throws IOException {
    desk.pack("1");
    LicenseFile license =
        desk.issue(LicenseRequest.of(APP, "A", "HTTPS://other.example.com/vault/"));
    assertThat(license.verifiedTerms().servers())
        .containsExactly("https://other.example.com/vault");
    assertThat(desk.notices).singleElement().asString().contains("--host other.example.com");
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
        Failure.Usage.class, "not a license id", () -> desk.publisher().revoke("../root.key"));
  }

  @Test
  void renewThatLeavesALicenseExpiredGrantsNoNewKey() throws IOException {
    LicenseFile license = desk.issue(Desk.terms().expiring(LocalDate.of(2030, 1, 1)));
    desk.publisher().rotate(APP);
    desk.pack("1");
    LicenseStatus renewed =
        desk.publisher().renew(license.id(), new Renewal(null, Duration.ZERO, null));
    assertThat(renewed.terms().offline()).isZero();
    assertFails(Failure.Refused.class, "no key for the release", () -> desk.launch(license));
  }

  @Test
  void listAfterARevocationThatFailedSaysThatTheStoreStillAdmitsTheLicense() throws IOException {
    desk.pack("1");
    String id = desk.issue().id();
    assertThat(desk.store.survives(0, () -> desk.publisher().revoke(id))).isFalse();
    desk.publisher().licenses(null);
    assertThat(desk.notices).singleElement().asString().contains("still admits license " + id);
  }

  @Test
  void issueForAHostThatNoCertificateCanNameIssuesNothing() throws IOException {
    LicenseRequest request = LicenseRequest.of(APP, "A", "https://" + "a".repeat(64) + ".example");
    assertFails(Failure.Usage.class, "not a host name", () -> desk.issue(request));
    assertThat(desk.publisher().licenses(null)).isEmpty();
  }
}
