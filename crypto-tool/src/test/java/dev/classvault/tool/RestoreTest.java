package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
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
class RestoreTest extends DeskTest {
  private static final Renewal SHORTER = new Renewal(LocalDate.of(2031, 1, 1), null, null);

  private long pointer() throws IOException {
    return desk.publisher().releases(APP).pointer(STABLE).value().sequence();
  }

  private void restoreKeysAndStore(Map<String, byte[]> backup) throws IOException {
    desk.restore(backup);
    Directories.deleteTree(desk.settings().keys().resolve("seen"));
    desk.now = desk.now.plusSeconds(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pack", "promote", "rollback"})
  void oneMoveOvertakesAllThatWasLost(String move) throws IOException {
    desk.pack("1");
    desk.pack("2");
    Map<String, byte[]> backup = desk.snapshot();
    desk.pack("3");
    desk.pack("4");
    long lost = pointer();
    restoreKeysAndStore(backup);
    switch (move) {
      case "pack" -> desk.pack("5");
      case "promote" -> desk.publisher().channels(APP).promote("2", STABLE);
      default -> desk.publisher().channels(APP).rollBack(STABLE);
    }
    assertThat(pointer()).isGreaterThan(lost);
  }

  @Test
  void licenseSequenceRisesWithItsTermsAndItsRevocationOnly() throws IOException {
    LicenseFile license = desk.issue();
    assertThat(desk.verifiedRecord(license).sequence()).isZero();
    desk.publisher().renew(license.id(), SHORTER);
    long renewed = desk.verifiedRecord(license).sequence();
    assertThat(renewed).isPositive();

    desk.publisher().rotate(APP);
    desk.publisher().renew(license.id(), new Renewal(null, null, null));
    desk.replaceSigningKeys(null);
    assertThat(desk.verifiedRecord(license).sequence()).isEqualTo(renewed);
    desk.publisher().revoke(license.id());
    assertThat(desk.verifiedRecord(license).sequence()).isEqualTo(renewed + 1);
  }

  @Test
  void renewalAfterARestoreOfKeysAndStoreReusesNoSequence() throws IOException {
    LicenseFile license = desk.issue();
    Map<String, byte[]> backup = desk.snapshot();
    desk.publisher().renew(license.id(), SHORTER);
    desk.publisher().renew(license.id(), SHORTER);
    long lost = desk.verifiedRecord(license).sequence();
    restoreKeysAndStore(backup);
    desk.publisher().renew(license.id(), new Renewal(Renewal.NEVER, null, null));
    assertThat(desk.verifiedRecord(license).sequence()).isGreaterThan(lost);
  }

  @ParameterizedTest
  @ValueSource(strings = {"renew", "renew another term", "rotate", "replace"})
  void termsThatWereRolledBackAreNeverSignedAgain(String command) throws IOException {
    LicenseFile license = desk.issue();
    byte[] generous = desk.record(license);
    desk.publisher().renew(license.id(), SHORTER);
    LicenseRecord shortened = desk.verifiedRecord(license);
    desk.overwrite(StoreLayout.license(license.id()), generous);
    assertThat(desk.faults()).singleElement().asString().contains(license.id(), "terms are older");
    switch (command) {
      case "renew" -> desk.publisher().renew(license.id(), new Renewal(null, null, null));
      case "rotate" -> desk.publisher().rotate(APP);
      case "replace" -> desk.replaceSigningKeys(null);
      default -> desk.publisher().renew(license.id(), new Renewal(null, Duration.ZERO, null));
    }
    LicenseRecord signed = desk.verifiedRecord(license);
    assertThat(signed.terms().expires()).isEqualTo(shortened.terms().expires());
    assertThat(signed.sequence()).isGreaterThanOrEqualTo(shortened.sequence());
    assertThat(desk.faults()).isEmpty();
  }
}
