package dev.classvault.client.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.client.fixture.TestLaunch;
import dev.classvault.client.fixture.TestRelease;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheSweeperTest extends ClientTestBase {
  private static final Duration YEAR = Duration.ofDays(365);

  private void sweepAsAnotherLicense() {
    new CacheSweeper(cache(), clock).sweep("other", Set.of());
  }

  private List<Path> copiesOf(TestRelease release) {
    return release.objects().keySet().stream().map(this::cached).toList();
  }

  private void assertKept(TestRelease release) {
    assertThat(copiesOf(release)).allMatch(Files::exists);
  }

  private void assertSwept(TestRelease release) {
    assertThat(copiesOf(release)).noneMatch(Files::exists);
    assertThat(ReleaseClaim.folder(cache(), release.id())).doesNotExist();
  }

  @Test
  void sweepOnceTheNextReleaseIsCompleteDeletesTheLast() {
    fillCache();
    TestRelease second = publisher.publish();
    fillCache();
    assertSwept(first);
    assertKept(second);
  }

  @Test
  void sweepKeepsAnObjectThatAKeptReleaseShares() {
    fillCache();
    new ReleaseClaim(cache(), "other", "sharing", first.blocks().subList(0, 1)).close();
    publisher.publish();
    fillCache();
    assertThat(copiesOf(first))
        .filteredOn(Files::exists)
        .containsExactly(cached(first.blocks().get(0)));
  }

  @Test
  void sweepKeepsAReleaseWhileThisProcessRunsIt() {
    fillCache();
    try (TestLaunch running = launch()) {
      running.maintenance.claim();
      publisher.publish();
      fillCache();
      assertKept(first);
    }
    fillCache();
    assertSwept(first);
  }

  @Test
  void sweepKeepsAReleaseWhileAnotherLeaseIsLocked() {
    fillCache();
    File lease = new File(ReleaseClaim.folder(cache(), first.id()), ReleaseClaim.LEASE + "other");
    try (ProcessLock lock = ProcessLock.acquire(lease, 0)) {
      assertThat(lock).isNotNull();
      publisher.publish();
      fillCache();
      assertKept(first);
    }
    fillCache();
    assertSwept(first);
  }

  @Test
  void sweepKeepsAnotherLicensesReleaseForAYear() {
    fillCache();
    clock.advance(YEAR.minusDays(1));
    sweepAsAnotherLicense();
    assertKept(first);
    clock.advance(Duration.ofDays(2));
    sweepAsAnotherLicense();
    assertSwept(first);
  }

  @Test
  void claimRenewsAPinThatWasAboutToLapse() throws IOException {
    fillCache();
    File pin =
        new File(
            ReleaseClaim.folder(cache(), first.id()), ReleaseClaim.PIN + publisher.license().id());
    Files.setLastModifiedTime(pin.toPath(), FileTime.from(clock.instant().minus(YEAR)));
    fillCache();
    clock.advance(Duration.ofDays(1));
    sweepAsAnotherLicense();
    assertKept(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"start", "objects/a", "cds/a", "jars/a/b", "releases/a/b"})
  void sweepDeletesATemporaryFileOnlyOnceItIsOld(String beside) throws IOException {
    Path temporary = Files.createFile(cache().temporaryBeside(cache().file(beside)).toPath());
    clock.advance(Duration.ofMinutes(50));
    sweepAsAnotherLicense();
    assertThat(temporary).exists();
    clock.advance(Duration.ofMinutes(20));
    sweepAsAnotherLicense();
    assertThat(temporary).doesNotExist();
  }

  @Test
  void sweepDeletesAnUnlistedObjectOnlyOnceItIsOld() throws IOException {
    fillCache();
    Path young = Files.createFile(cache().file("objects/young").toPath());
    Path old = Files.createFile(cache().file("objects/old").toPath());
    Files.setLastModifiedTime(old, FileTime.from(clock.instant().minus(Duration.ofHours(2))));
    publisher.publish();
    fillCache();
    assertThat(young).exists();
    assertThat(old).doesNotExist();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void sweepDoesNotFollowALinkOutOfTheCache() throws IOException {
    fillCache();
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Path file = Files.createFile(outside.resolve("file"));
    Files.createSymbolicLink(
        ReleaseClaim.folder(cache(), first.id()).toPath().resolve("link"), outside);
    publisher.publish();
    fillCache();
    assertSwept(first);
    assertThat(file).exists();
  }
}
