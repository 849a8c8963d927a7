package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.assertFails;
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

class RotationTest extends PublisherTestBase {
  private void assertShutOut(LicenseFile license, byte[] lastRecord) throws IOException {
    fixture.pack("next");
    assertFails(
        Failure.Refused.class, "no key for the release", () -> fixture.launch(license, lastRecord));
  }

  @Test
  void rotateKilledAtAnyWriteLocksNobodyOutAndResumes() throws IOException {
    List<LicenseFile> licenses = List.of(fixture.issue(), fixture.issue(), fixture.issue());
    int kills = 0;
    // Each run gets one write, so it ends only if it skips what the runs before it did.
    while (!fixture.store.completesWithin(1, () -> fixture.publisher().rotate(APP))) {
      assertThat(++kills).isLessThan(10);
      assertThat(fixture.pack("during" + kills).epoch()).isEqualTo(1);
      assertThat(fixture.notices).last().asString().contains("has not finished");
      for (LicenseFile license : licenses) {
        assertThat(fixture.launch(license)).isEqualTo("during" + kills);
      }
    }
    assertThat(kills).isGreaterThan(2);
    assertThat(fixture.pack("after").epoch()).isEqualTo(2);
    for (LicenseFile license : licenses) {
      assertThat(fixture.launch(license)).isEqualTo("after");
    }
  }

  @Test
  void revokeOfALicenseThatTheRotationHasGrantedMovesItOn() throws IOException {
    LicenseFile kept = fixture.issue();
    LicenseFile revoked = fixture.issue();
    AtomicReference<byte[]> granted = new AtomicReference<>();
    fixture.store.before(
        StoreLayout.LICENSES,
        () ->
            fixture.store.before(
                StoreLayout.epoch(APP),
                () -> {
                  granted.set(fixture.record(revoked));
                  fixture.publisher().revoke(revoked.id());
                }));
    assertThat(fixture.publisher().rotate(APP).epoch()).isEqualTo(3);
    assertShutOut(revoked, granted.get());
    assertThat(fixture.launch(kept)).isEqualTo("next");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void revokeKilledDuringARotationStillShutsTheLicenseOut(int writes) throws IOException {
    LicenseFile license = fixture.issue();
    assertThat(fixture.store.completesWithin(3, () -> fixture.publisher().rotate(APP))).isFalse();
    byte[] granted = fixture.record(license);
    assertThat(
            fixture.store.completesWithin(writes, () -> fixture.publisher().revoke(license.id())))
        .isFalse();
    fixture.publisher().rotate(APP);
    assertShutOut(license, granted);
  }

  @Test
  void issueThatAWholeRotationOvertakesGetsTheNewKey() throws IOException {
    fixture.pack("1");
    fixture.store.before(StoreLayout.LICENSES, () -> fixture.publisher().rotate(APP));
    LicenseFile license = fixture.issue();
    assertThat(fixture.pack("2").epoch()).isEqualTo(2);
    assertThat(fixture.launch(license)).isEqualTo("2");
  }

  @Test
  void packThatAWholeRotationOvertakesUsesTheNewEpoch() throws IOException {
    fixture.pack("1");
    fixture.store.before(StoreLayout.objects(APP), () -> fixture.publisher().rotate(APP));
    assertThat(fixture.pack("2").epoch()).isEqualTo(2);
  }

  @Test
  void rotateOnAStoreThatLostARevocationRevokesAgain() throws IOException {
    LicenseFile license = fixture.issue();
    Map<String, byte[]> before = fixture.snapshot();
    fixture.publisher().revoke(license.id());
    fixture.restore(before);
    assertThat(fixture.publisher().rotate(APP)).isEqualTo(new Rotation.Result(3, 0, 1, 0));
    assertThat(fixture.faults()).isEmpty();
    assertShutOut(license, before.get(StoreLayout.license(license.id())));
  }

  @Test
  void packOnAStoreThatLostARotationKeepsTheEpoch() throws IOException {
    LicenseFile license = fixture.issue();
    Map<String, byte[]> before = fixture.snapshot();
    fixture.publisher().revoke(license.id());
    fixture.publisher().rotate(APP);
    fixture.restore(before);
    assertShutOut(license, fixture.record(license));
    assertThat(fixture.notices).anyMatch(notice -> notice.contains("lost a key rotation"));
  }

  @Test
  void rotateOfAMistypedAppChangesNothing() throws IOException {
    assertFails(Failure.Usage.class, "app called shpo", () -> fixture.publisher().rotate("shpo"));
    assertThat(fixture.publisher().apps()).isEmpty();
  }
}
