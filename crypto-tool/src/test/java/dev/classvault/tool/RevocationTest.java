package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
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
class RevocationTest extends DeskTest {
  private LicenseFile kept;
  private LicenseFile revoked;
  private byte[] granted;

  @BeforeEach
  void publish() throws IOException {
    desk.pack("1");
    kept = desk.issue();
    revoked = desk.issue();
    granted = desk.record(revoked);
  }

  private int packOn(Publisher machine) throws IOException {
    return machine.pack(Desk.request(desk.input("next")), APP, STABLE, "next").release().epoch();
  }

  private void assertOwed(Publisher machine) throws IOException {
    Map<String, byte[]> before = desk.snapshot();
    assertFails(Failure.SetUp.class, "rotation of shop is owed", () -> packOn(machine));
    assertThat(desk.snapshot()).containsExactlyEntriesOf(before);
  }

  private void assertShutsOut(Publisher machine) throws IOException {
    packOn(machine);
    assertFails(
        Failure.Refused.class, "no key for the release", () -> desk.launch(revoked, granted));
    assertThat(desk.launch(kept)).isEqualTo("next");
  }

  @Test
  void manyLicensesAreAllRefusedBeforeTheOneRotation() throws IOException {
    LicenseFile third = desk.issue();
    List<String> ids = List.of(revoked.id(), third.id(), revoked.id());
    List<String> heard = new ArrayList<>();
    Map<String, Rotation.Result> rotations =
        desk.publisher().revoke(ids, terms -> heard.add(terms.id()));
    assertThat(heard).containsExactly(revoked.id(), third.id());
    assertThat(rotations).isEqualTo(Map.of(APP, new Rotation.Result(2, 1, 2, 0)));
    assertShutsOut(desk.publisher());

    Map<String, byte[]> before = desk.snapshot();
    assertThat(desk.publisher().revoke(ids, terms -> {})).isEmpty();
    assertThat(desk.snapshot()).containsExactlyEntriesOf(before);
  }

  @Test
  void unknownIdAmongOthersRevokesNothing() throws IOException {
    assertFails(
        Failure.Usage.class,
        "nothing was revoked",
        () -> desk.publisher().revoke(List.of(revoked.id(), "0123456789ab"), terms -> {}));
    assertThat(packOn(desk.publisher())).isEqualTo(1);
    assertThat(desk.launch(revoked)).isEqualTo("next");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void revokeKilledAtAnyWriteStopsPacksUntilItIsRepeated(int writes) throws IOException {
    Publisher buildMachine = desk.buildMachine();
    assertThat(desk.store.survives(writes, () -> desk.publisher().revoke(revoked.id()))).isFalse();
    assertOwed(desk.publisher());
    assertThat(desk.faults()).anyMatch(fault -> fault.contains("rotation is owed"));
    if (writes > 0) {
      assertOwed(buildMachine);
    }
    desk.publisher().revoke(revoked.id());
    assertShutsOut(buildMachine);
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void machineWithoutTheMasterKeyRefusesTheLicenseAndLeavesTheRotationOwed() throws IOException {
    Publisher licensing = desk.copyOfKeys("keylist", "license.key");
    assertFails(Failure.SetUp.class, "master.key", () -> licensing.revoke(revoked.id()));
    assertFails(Failure.Refused.class, "was revoked", () -> desk.launch(revoked));
    assertOwed(desk.publisher());
  }

  /** As format 1's publisher did it: no sequence, and nothing in the epoch record. */
  private void revokeWithoutAccount() throws IOException {
    desk.now = desk.now.plusSeconds(10);
    new RollbackGuard(desk.settings().keys(), JobListener.SILENT).revoke(revoked.id(), desk.now);
    write(
        StoreLayout.license(revoked.id()),
        new LicenseRecord(revoked.verifiedTerms(), null, 0).sign(desk.key(KeyRole.LICENSE)));
  }

  private void writeEpochWithoutAccount(int epoch) throws IOException {
    desk.now = desk.now.plusSeconds(10);
    write(
        StoreLayout.epoch(APP), new EpochRecord(APP, epoch, epoch).sign(desk.key(KeyRole.LICENSE)));
  }

  private void write(String name, byte[] bytes) throws IOException {
    desk.overwrite(name, bytes);
    Files.setLastModifiedTime(Path.of(desk.settings().store(), name), FileTime.from(desk.now));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void revocationWithoutAccountOwesARotation(int epoch) throws IOException {
    if (epoch == 2) {
      desk.publisher().rotate(APP);
      granted = desk.record(revoked);
    }
    writeEpochWithoutAccount(epoch);
    revokeWithoutAccount();
    assertOwed(desk.buildMachine());
    desk.replaceSigningKeys(null);
    assertOwed(desk.buildMachine());
    desk.publisher().revoke(revoked.id());
    assertThat(packOn(desk.buildMachine())).isEqualTo(epoch + 1);
  }

  @Test
  void revocationWithoutAccountIsNoticedByItsKeysWhateverTheEpochRecordSays() throws IOException {
    revokeWithoutAccount();
    assertOwed(desk.publisher());
    desk.publisher().rotate(APP);
    assertShutsOut(desk.publisher());
  }

  @Test
  void revocationWithoutAccountThatARotationFollowedOwesNothing() throws IOException {
    revokeWithoutAccount();
    desk.publisher().rotate(APP);
    Directories.deleteTree(desk.settings().keys().resolve("rotated-out"));
    writeEpochWithoutAccount(2);
    assertShutsOut(desk.publisher());
    assertThat(new RollbackGuard(desk.settings().keys(), JobListener.SILENT).awaitingRotation())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void epochRecordThatIsLostOrOldYieldsToAReleaseOrAGrant(boolean deleted) throws IOException {
    Publisher oldCopy = desk.buildMachine();
    byte[] first = desk.store.get(StoreLayout.epoch(APP));
    HookedStore.Action lose =
        () -> {
          desk.store.delete(StoreLayout.epoch(APP));
          if (!deleted) {
            desk.store.putIfAbsent(StoreLayout.epoch(APP), first);
          }
        };
    desk.publisher().revoke(revoked.id());
    lose.run();
    assertOwed(oldCopy);

    write(StoreLayout.license(revoked.id()), desk.record(revoked));
    desk.pack("2");
    lose.run();
    assertShutsOut(oldCopy);
  }

  @Test
  void storeRolledBackWholeIsNoticedByTheKeyFilesAlone() throws IOException {
    Map<String, byte[]> before = desk.snapshot();
    desk.publisher().revoke(revoked.id());
    desk.restore(before);
    assertOwed(desk.buildMachine());
    assertOwed(desk.publisher());
    desk.publisher().rotate(APP);
    assertShutsOut(desk.buildMachine());
  }

  @Test
  void lowestEpochOutlastsANewPassphraseAndNewKeys() throws IOException {
    desk.publisher().revoke(revoked.id());
    desk.replaceSigningKeys(null);
    desk.publisher().changePassphrase(() -> "a passphrase");
    Publisher sealed =
        new Publisher(desk.settings().withPassphrase(() -> "a passphrase"), desk.store);
    sealed.rotate(APP);
    sealed.changePassphrase(null);
    assertThat(
            new RollbackGuard(desk.buildMachine().settings().keys(), JobListener.SILENT)
                .lowestEpoch(APP))
        .isEqualTo(3);
    assertThat(packOn(desk.buildMachine())).isEqualTo(3);
  }
}
