package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.license.Renewal;
import dev.classvault.tool.license.Rotation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Attacks on who may run a release. */
class LicenseAttacksIT extends AttackScene {
  private static final String NO_KEY = "has no key for the release";

  private void plantRecord(byte[] record) throws IOException {
    plant(StoreLayout.license(license.id()), record);
  }

  @Test
  void revokedLicenseIsRefusedAndAfterARotationItsOldRecordOpensNothing() throws Exception {
    byte[] granted = record();
    assertRuns(1);
    publisher.revoke(license.id());
    assertRefused(Failure.REFUSED, "was revoked");

    publisher.rotate(APP);
    pack(2);
    plantRecord(granted);
    cache = vault.newFolder();
    assertRefused(Failure.REFUSED, NO_KEY);
  }

  @Test
  void packFromKeysCopiedBeforeARotationUsesTheNewEpoch() throws IOException {
    Path buildMachine = vault.newFolder();
    Versions.copyTree(publisher.settings().keys(), buildMachine.resolve("keys"));
    byte[] granted = record();
    publisher.revoke(license.id());
    int epoch = publisher.rotate(APP).epoch();

    try (Publisher stale =
        new Publisher(PublisherSettings.at(buildMachine).withStore(publisher.settings().store()))) {
      assertThat(Versions.pack(stale, Versions.jar(vault, 2), APP, STABLE).epoch())
          .isEqualTo(epoch)
          .isGreaterThan(1);
    }
    plantRecord(granted);
    assertRefused(Failure.REFUSED, NO_KEY);
  }

  @Test
  void forgedGrantIsRefusedEvenUnderTheRealLicenseKey() throws IOException {
    LicenseTerms terms = license.verifiedTerms();
    LicenseRecord forged =
        new LicenseRecord(
            terms, Grant.wrap(List.of(Secret.random()), terms.grantKey(), terms.tokenHash()), 0);
    plantRecord(forged.sign(new SigningKey(Secret.random())));
    assertRefused(Failure.BAD_DATA, "license record was altered, or is not signed");
    plantRecord(forged.sign(steal(KeyRole.LICENSE)));
    assertRefused(Failure.BAD_DATA, "is not the one that it was sealed with");
  }

  @Test
  void unsignedLicensePlantedBeforeARotationGetsNoKey() throws Exception {
    LicenseTerms real = license.verifiedTerms();
    Secret secret = Secret.random();
    LicenseTerms terms =
        new LicenseTerms(
            APP,
            STABLE,
            "Intruder",
            0,
            0,
            0,
            0,
            Token.of(secret).hash(),
            Grant.publicKey(secret),
            real.servers(),
            real.authority(),
            real.minimum());
    byte[] planted =
        new LicenseRecord(terms, verifiedRecord().grant(), 0).sign(new SigningKey(secret));
    plant(StoreLayout.license(terms.id()), planted);

    List<String> notices = new CopyOnWriteArrayList<>();
    try (Publisher hearing = new Publisher(publisher.settings().withListener(notices::add))) {
      assertThat(hearing.rotate(APP)).isEqualTo(new Rotation.Result(2, 1, 0, 1));
    }
    assertThat(notices).singleElement().asString().contains(terms.id(), "not signed");
    assertThat(store.get(StoreLayout.license(terms.id()))).isEqualTo(planted);
    pack(2);
    assertRuns(2);
  }

  @Test
  void expiredLicenseIsRefusedUntilItIsRenewed() throws Exception {
    assertRuns(1);
    publisher.renew(license.id(), new Renewal(LocalDate.of(2001, 2, 3), null, null));
    assertRefused(Failure.REFUSED, "expired on 2001-02-03");
    publisher.renew(license.id(), new Renewal(Renewal.NEVER, null, null));
    assertRuns(1);
  }

  @Test
  void launcherGivenAnotherPublishersLicenseRefusesIt() throws IOException {
    Files.delete(launcher.license());
    try (Publisher other = new Publisher(PublisherSettings.at(vault.newFolder()))) {
      other.init(List.of(), false);
      other.issue(terms(), launcher.license());
    }
    assertLauncherRefuses(Failure.REFUSED, "from another publisher");
  }
}
