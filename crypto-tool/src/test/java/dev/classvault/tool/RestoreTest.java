package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.tool.license.Renewal;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequences only rise, and terms never go back, when a backup is restored. */
class RestoreTest extends PublisherTestBase {
  private static final Renewal SHORTER = new Renewal(LocalDate.of(2031, 1, 1), null, null);

  private long pointer() throws IOException {
    return fixture.publisher().releases(APP).pointer(STABLE).value().sequence();
  }

  private void restoreKeysAndStore(Map<String, byte[]> backup) throws IOException {
    fixture.restore(backup);
    Directories.deleteTree(fixture.settings().keys().resolve("seen"));
    fixture.now = fixture.now.plusSeconds(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pack", "promote", "rollback"})
  void oneMoveOvertakesAllThatWasLost(String move) throws IOException {
    fixture.pack("1");
    fixture.pack("2");
    Map<String, byte[]> backup = fixture.snapshot();
    fixture.pack("3");
    fixture.pack("4");
    long lost = pointer();
    restoreKeysAndStore(backup);
    switch (move) {
      case "pack" -> fixture.pack("5");
      case "promote" -> fixture.publisher().channels(APP).promote("2", STABLE);
      default -> fixture.publisher().channels(APP).rollBack(STABLE);
    }
    assertThat(pointer()).isGreaterThan(lost);
  }

  @Test
  void licenseSequenceRisesWithItsTermsAndItsRevocationOnly() throws IOException {
    LicenseFile license = fixture.issue();
    assertThat(fixture.verifiedRecord(license).sequence()).isZero();
    fixture.publisher().renew(license.id(), SHORTER);
    long renewed = fixture.verifiedRecord(license).sequence();
    assertThat(renewed).isPositive();

    fixture.publisher().rotate(APP);
    fixture.publisher().renew(license.id(), new Renewal(null, null, null));
    fixture.replaceSigningKeys(null);
    assertThat(fixture.verifiedRecord(license).sequence()).isEqualTo(renewed);
    fixture.publisher().revoke(license.id());
    assertThat(fixture.verifiedRecord(license).sequence()).isEqualTo(renewed + 1);
  }

  @Test
  void renewalAfterARestoreOfKeysAndStoreReusesNoSequence() throws IOException {
    LicenseFile license = fixture.issue();
    Map<String, byte[]> backup = fixture.snapshot();
    fixture.publisher().renew(license.id(), SHORTER);
    fixture.publisher().renew(license.id(), SHORTER);
    long lost = fixture.verifiedRecord(license).sequence();
    restoreKeysAndStore(backup);
    fixture.publisher().renew(license.id(), new Renewal(Renewal.NEVER, null, null));
    assertThat(fixture.verifiedRecord(license).sequence()).isGreaterThan(lost);
  }

  @ParameterizedTest
  @ValueSource(strings = {"renew", "renew another term", "rotate", "replace"})
  void termsThatWereRolledBackAreNeverSignedAgain(String command) throws IOException {
    LicenseFile license = fixture.issue();
    byte[] generous = fixture.record(license);
    fixture.publisher().renew(license.id(), SHORTER);
    LicenseRecord shortened = fixture.verifiedRecord(license);
    fixture.overwrite(StoreLayout.license(license.id()), generous);
    assertThat(fixture.faults())
        .singleElement()
        .asString()
        .contains(license.id(), "terms are older");
    switch (command) {
      case "renew" -> fixture.publisher().renew(license.id(), new Renewal(null, null, null));
      case "rotate" -> fixture.publisher().rotate(APP);
      case "replace" -> fixture.replaceSigningKeys(null);
      default -> fixture.publisher().renew(license.id(), new Renewal(null, Duration.ZERO, null));
    }
    LicenseRecord signed = fixture.verifiedRecord(license);
    assertThat(signed.terms().expires()).isEqualTo(shortened.terms().expires());
    assertThat(signed.sequence()).isGreaterThanOrEqualTo(shortened.sequence());
    assertThat(fixture.faults()).isEmpty();
  }
}
