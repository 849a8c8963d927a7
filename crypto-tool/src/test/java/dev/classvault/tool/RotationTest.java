package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.license.Rotation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest extends DeskTest {
  private void assertShutOut(LicenseFile license, byte[] lastRecord) throws IOException {
    desk.pack("next");
    assertFails(
        Failure.Refused.class, "no key for the release", () -> desk.launch(license, lastRecord));
  }

  @Test
  void rotateKilledAtAnyWriteLocksNobodyOutAndResumes() throws IOException {
    List<LicenseFile> licenses = List.of(desk.issue(), desk.issue(), desk.issue());
    int kills = 0;
    // Each run gets one write, so it ends only if it skips what the runs before it did.
    while (!desk.store.survives(1, () -> desk.publisher().rotate(APP))) {
      assertThat(++kills).isLessThan(10);
      assertThat(desk.pack("during" + kills).epoch()).isEqualTo(1);
      assertThat(desk.notices).last().asString().contains("has not finished");
      for (LicenseFile license : licenses) {
        assertThat(desk.launch(license)).isEqualTo("during" + kills);
      }
    }
    assertThat(kills).isGreaterThan(2);
    assertThat(desk.pack("after").epoch()).isEqualTo(2);
    for (LicenseFile license : licenses) {
      assertThat(desk.launch(license)).isEqualTo("after");
    }
  }

  @Test
  void revokeOfALicenseThatTheRotationHasGrantedMovesItOn() throws IOException {
    LicenseFile kept = desk.issue();
    LicenseFile revoked = desk.issue();
    AtomicReference<byte[]> granted = new AtomicReference<>();
    desk.store.before(
        StoreLayout.LICENSES,
        () ->
            desk.store.before(
                StoreLayout.epoch(APP),
                () -> {
                  granted.set(desk.record(revoked));
                  desk.publisher().revoke(revoked.id());
                }));
    assertThat(desk.publisher().rotate(APP).epoch()).isEqualTo(3);
    assertShutOut(revoked, granted.get());
    assertThat(desk.launch(kept)).isEqualTo("next");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void revokeKilledDuringARotationStillShutsTheLicenseOut(int writes) throws IOException {
    LicenseFile license = desk.issue();
    assertThat(desk.store.survives(3, () -> desk.publisher().rotate(APP))).isFalse();
    byte[] granted = desk.record(license);
    assertThat(desk.store.survives(writes, () -> desk.publisher().revoke(license.id()))).isFalse();
    desk.publisher().rotate(APP);
    assertShutOut(license, granted);
  }

  @Test
  void issueThatAWholeRotationOvertakesGetsTheNewKey() throws IOException {
    desk.pack("1");
    desk.store.before(StoreLayout.LICENSES, () -> desk.publisher().rotate(APP));
    LicenseFile license = desk.issue();
    assertThat(desk.pack("2").epoch()).isEqualTo(2);
    assertThat(desk.launch(license)).isEqualTo("2");
  }

  @Test
  void packThatAWholeRotationOvertakesUsesTheNewEpoch() throws IOException {
    desk.pack("1");
    desk.store.before(StoreLayout.objects(APP), () -> desk.publisher().rotate(APP));
    assertThat(desk.pack("2").epoch()).isEqualTo(2);
  }

  @Test
  void rotateOnAStoreThatLostARevocationRevokesAgain() throws IOException {
    LicenseFile license = desk.issue();
    Map<String, byte[]> before = desk.snapshot();
    desk.publisher().revoke(license.id());
    desk.restore(before);
    assertThat(desk.publisher().rotate(APP)).isEqualTo(new Rotation.Result(3, 0, 1, 0));
    assertThat(desk.faults()).isEmpty();
    assertShutOut(license, before.get(StoreLayout.license(license.id())));
  }

  @Test
  void packOnAStoreThatLostARotationKeepsTheEpoch() throws IOException {
    LicenseFile license = desk.issue();
    Map<String, byte[]> before = desk.snapshot();
    desk.publisher().revoke(license.id());
    desk.publisher().rotate(APP);
    desk.restore(before);
    assertShutOut(license, desk.record(license));
    assertThat(desk.notices).anyMatch(notice -> notice.contains("lost a key rotation"));
  }

  @Test
  void rotateOfAMistypedAppChangesNothing() throws IOException {
    assertFails(Failure.Usage.class, "app called shpo", () -> desk.publisher().rotate("shpo"));
    assertThat(desk.publisher().apps()).isEmpty();
  }
}
