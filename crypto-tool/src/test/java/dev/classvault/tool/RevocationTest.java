package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.license.Rotation;
import dev.classvault.tool.work.Directories;
import dev.classvault.tool.work.JobListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No release is sealed under a key that a revoked license holds. */
class RevocationTest extends PublisherTestBase {
  private LicenseFile kept;
  private LicenseFile revoked;
  private byte[] granted;

  @BeforeEach
  void publish() throws IOException {
    fixture.pack("1");
    kept = fixture.issue();
    revoked = fixture.issue();
    granted = fixture.record(revoked);
  }

  private int packOn(Publisher machine) throws IOException {
    return machine
        .pack(PublisherFixture.request(fixture.input("next")), APP, STABLE, "next")
        .release()
        .epoch();
  }

  private void assertOwed(Publisher machine) throws IOException {
    Map<String, byte[]> before = fixture.snapshot();
    assertFails(Failure.SetUp.class, "rotation of shop is owed", () -> packOn(machine));
    assertThat(fixture.snapshot()).containsExactlyEntriesOf(before);
  }

  private void assertShutsOut(Publisher machine) throws IOException {
    packOn(machine);
    assertFails(
        Failure.Refused.class, "no key for the release", () -> fixture.launch(revoked, granted));
    assertThat(fixture.launch(kept)).isEqualTo("next");
  }

  @Test
  void manyLicensesAreAllRefusedBeforeTheOneRotation() throws IOException {
    LicenseFile third = fixture.issue();
    List<String> ids = List.of(revoked.id(), third.id(), revoked.id());
    List<String> heard = new ArrayList<>();
    Map<String, Rotation.Result> rotations =
        fixture.publisher().revoke(ids, terms -> heard.add(terms.id()));
    assertThat(heard).containsExactly(revoked.id(), third.id());
    assertThat(rotations).isEqualTo(Map.of(APP, new Rotation.Result(2, 1, 2, 0)));
    assertShutsOut(fixture.publisher());

    Map<String, byte[]> before = fixture.snapshot();
    assertThat(fixture.publisher().revoke(ids, terms -> {})).isEmpty();
    assertThat(fixture.snapshot()).containsExactlyEntriesOf(before);
  }

  @Test
  void unknownIdAmongOthersRevokesNothing() throws IOException {
    assertFails(
        Failure.Usage.class,
        "nothing was revoked",
        () -> fixture.publisher().revoke(List.of(revoked.id(), "0123456789ab"), terms -> {}));
    assertThat(packOn(fixture.publisher())).isEqualTo(1);
    assertThat(fixture.launch(revoked)).isEqualTo("next");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void revokeKilledAtAnyWriteStopsPacksUntilItIsRepeated(int writes) throws IOException {
    Publisher buildMachine = fixture.buildMachine();
    assertThat(
            fixture.store.completesWithin(writes, () -> fixture.publisher().revoke(revoked.id())))
        .isFalse();
    assertOwed(fixture.publisher());
    assertThat(fixture.faults()).anyMatch(fault -> fault.contains("rotation is owed"));
    if (writes > 0) {
      assertOwed(buildMachine);
    }
    fixture.publisher().revoke(revoked.id());
    assertShutsOut(buildMachine);
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void machineWithoutTheMasterKeyRefusesTheLicenseAndLeavesTheRotationOwed() throws IOException {
    Publisher licensing = fixture.copyOfKeys("keylist", "license.key");
    assertFails(Failure.SetUp.class, "master.key", () -> licensing.revoke(revoked.id()));
    assertFails(Failure.Refused.class, "was revoked", () -> fixture.launch(revoked));
    assertOwed(fixture.publisher());
  }

  /** As format 1's publisher did it: no sequence, and nothing in the epoch record. */
  private void revokeWithoutAccount() throws IOException {
    fixture.now = fixture.now.plusSeconds(10);
    new RollbackGuard(fixture.settings().keys(), JobListener.SILENT)
        .revoke(revoked.id(), fixture.now);
    write(
        StoreLayout.license(revoked.id()),
        new LicenseRecord(revoked.verifiedTerms(), null, 0).sign(fixture.key(KeyRole.LICENSE)));
  }

  private void writeEpochWithoutAccount(int epoch) throws IOException {
    fixture.now = fixture.now.plusSeconds(10);
    write(
        StoreLayout.epoch(APP),
        new EpochRecord(APP, epoch, epoch).sign(fixture.key(KeyRole.LICENSE)));
  }

  private void write(String name, byte[] bytes) throws IOException {
    fixture.overwrite(name, bytes);
    Files.setLastModifiedTime(
        Path.of(fixture.settings().store(), name), FileTime.from(fixture.now));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void revocationWithoutAccountOwesARotation(int epoch) throws IOException {
    if (epoch == 2) {
      fixture.publisher().rotate(APP);
      granted = fixture.record(revoked);
    }
    writeEpochWithoutAccount(epoch);
    revokeWithoutAccount();
    assertOwed(fixture.buildMachine());
    fixture.replaceSigningKeys(null);
    assertOwed(fixture.buildMachine());
    fixture.publisher().revoke(revoked.id());
    assertThat(packOn(fixture.buildMachine())).isEqualTo(epoch + 1);
  }

  @Test
  void revocationWithoutAccountIsNoticedByItsKeysWhateverTheEpochRecordSays() throws IOException {
    revokeWithoutAccount();
    assertOwed(fixture.publisher());
    fixture.publisher().rotate(APP);
    assertShutsOut(fixture.publisher());
  }

  @Test
  void revocationWithoutAccountThatARotationFollowedOwesNothing() throws IOException {
    revokeWithoutAccount();
    fixture.publisher().rotate(APP);
    Directories.deleteTree(fixture.settings().keys().resolve("rotated-out"));
    writeEpochWithoutAccount(2);
    assertShutsOut(fixture.publisher());
    assertThat(new RollbackGuard(fixture.settings().keys(), JobListener.SILENT).awaitingRotation())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void epochRecordThatIsLostOrOldYieldsToAReleaseOrAGrant(boolean deleted) throws IOException {
    Publisher oldCopy = fixture.buildMachine();
    byte[] first = fixture.store.get(StoreLayout.epoch(APP));
    HookedStore.Action lose =
        () -> {
          fixture.store.delete(StoreLayout.epoch(APP));
          if (!deleted) {
            fixture.store.putIfAbsent(StoreLayout.epoch(APP), first);
          }
        };
    fixture.publisher().revoke(revoked.id());
    lose.run();
    assertOwed(oldCopy);

    write(StoreLayout.license(revoked.id()), fixture.record(revoked));
    fixture.pack("2");
    lose.run();
    assertShutsOut(oldCopy);
  }

  @Test
  void storeRolledBackWholeIsNoticedByTheKeyFilesAlone() throws IOException {
    Map<String, byte[]> before = fixture.snapshot();
    fixture.publisher().revoke(revoked.id());
    fixture.restore(before);
    assertOwed(fixture.buildMachine());
    assertOwed(fixture.publisher());
    fixture.publisher().rotate(APP);
    assertShutsOut(fixture.buildMachine());
  }

  @Test
  void lowestEpochOutlastsANewPassphraseAndNewKeys() throws IOException {
    fixture.publisher().revoke(revoked.id());
    fixture.replaceSigningKeys(null);
    fixture.publisher().changePassphrase(() -> "a passphrase");
    Publisher sealed =
        new Publisher(fixture.settings().withPassphrase(() -> "a passphrase"), fixture.store);
    sealed.rotate(APP);
    sealed.changePassphrase(null);
    assertThat(
            new RollbackGuard(fixture.buildMachine().settings().keys(), JobListener.SILENT)
                .lowestEpoch(APP))
        .isEqualTo(3);
    assertThat(packOn(fixture.buildMachine())).isEqualTo(3);
  }
}
