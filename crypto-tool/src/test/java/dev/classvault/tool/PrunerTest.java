package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class PrunerTest extends PublisherTestBase {
  private static final Duration MONTH = Duration.ofDays(30);

  private List<String> prune(boolean dryRun) throws IOException {
    return fixture.publisher().prune(APP, MONTH, dryRun).removed().stream()
        .map(ReleaseRecord::version)
        .toList();
  }

  private void passAYear() {
    fixture.now = fixture.now.plus(Duration.ofDays(365));
  }

  /** Starts a job on another thread, and returns once it says that it is waiting. */
  private FutureTask<Object> startAndSeeWait(Callable<Object> job) {
    FutureTask<Object> task = new FutureTask<>(job);
    new Thread(task).start();
    while (!task.isDone() && fixture.notices.stream().noneMatch(n -> n.startsWith("waiting"))) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(task).isNotDone();
    return task;
  }

  @Test
  void pruneKeepsWhatChannelsNameAndWhatLeftOneRecentlyHoweverOld() throws IOException {
    fixture.pack("gone");
    fixture.pack("just left");
    fixture.pack("beta", "beta");
    passAYear();
    fixture.pack("current");

    Set<String> before = fixture.snapshot().keySet();
    assertThat(prune(true)).containsExactly("gone");
    assertThat(fixture.snapshot().keySet()).isEqualTo(before);
    assertThat(prune(false)).containsExactly("gone");
    assertThat(fixture.publisher().verify().objects())
        .isLessThan((int) before.stream().filter(name -> name.contains("/objects/")).count());
    passAYear();
    assertThat(prune(false)).containsExactly("just left");
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void pruneWaitsForAPackThatReusesTheBlocksOfAnOldRelease() throws Exception {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    List<FutureTask<Object>> prune = new ArrayList<>();
    fixture.store.before(
        StoreLayout.releases(APP), () -> prune.add(startAndSeeWait(() -> prune(false))));
    fixture.pack("1");
    assertThat(prune.get(0).get()).isEqualTo(List.of("1"));
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void packWaitsForAPruneThatIsRemovingItsBlocks() throws Exception {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    List<FutureTask<Object>> pack = new ArrayList<>();
    fixture.store.before(
        StoreLayout.releases(APP), () -> pack.add(startAndSeeWait(() -> fixture.pack("1"))));
    assertThat(prune(false)).containsExactly("1");
    pack.get(0).get();
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void promoteOfAReleaseThatAPruneIsRemovingIsRefused() throws Exception {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    List<FutureTask<Object>> promote = new ArrayList<>();
    fixture.store.before(
        StoreLayout.releases(APP),
        () ->
            promote.add(
                startAndSeeWait(() -> fixture.publisher().channels(APP).promote("1", STABLE))));
    prune(false);
    assertThatThrownBy(promote.get(0)::get).hasMessageContaining("no release called");
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void markerOfAKilledPackExpiresAndItsObjectsGo() throws IOException {
    fixture.pack("1");
    int objects = fixture.publisher().verify().objects();
    assertThat(fixture.store.completesWithin(3, () -> fixture.pack("2"))).isFalse();
    String marker = fixture.store.list(StoreLayout.app(APP) + "busy/").get(0).name();
    Files.setLastModifiedTime(
        Path.of(fixture.settings().store(), marker),
        FileTime.from(Instant.now().minusSeconds(120)));
    prune(false);
    assertThat(fixture.publisher().verify().objects()).isEqualTo(objects);
    assertThat(fixture.store.exists(marker)).isFalse();
  }

  /** Simulates a full disk: rejects lease markers until this many objects have been deleted. */
  private void fillStore(int toFree) throws IOException {
    refuseMarkersAbove(fixture.snapshot().size() - toFree);
  }

  private void refuseMarkersAbove(int objects) {
    fixture.store.before(
        StoreLayout.markers(APP),
        () -> {
          if (fixture.snapshot().size() > objects) {
            refuseMarkersAbove(objects);
            throw new IOException("No space left on device");
          }
        });
  }

  @Test
  void pruneWritesNoByteThatWouldNeedABlockOfAFullDisk() throws IOException {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    List<Store.Item> markers = new ArrayList<>();
    fixture.store.before(
        StoreLayout.releases(APP),
        () -> markers.addAll(fixture.store.list(StoreLayout.markers(APP))));
    prune(false);
    assertThat(markers).extracting(Store.Item::size).containsExactly(0L);
  }

  @Test
  void pruneOfAStoreThatTakesNoMarkerMakesRoomForOne() throws IOException {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    fillStore(2);
    assertThat(prune(false)).containsExactly("1");
    assertThat(prune(true)).isEmpty();
    assertThat(fixture.faults()).isEmpty();
  }

  @Test
  void pruneWithoutAMarkerRemovesNothingWhileAPackHasOne() throws IOException {
    fixture.pack("1");
    fixture.pack("2");
    passAYear();
    fixture.store.putIfAbsent(StoreLayout.markers(APP) + "publish-1", new byte[0]);
    Set<String> before = fixture.snapshot().keySet();
    fillStore(1);
    assertThatThrownBy(() -> prune(false)).hasMessage("No space left on device");
    assertThat(fixture.snapshot().keySet()).isEqualTo(before);
  }

  @Test
  void pruneWithAMissingPointerRemovesNothing() throws IOException {
    fixture.pack("1");
    passAYear();
    fixture.store.delete(StoreLayout.pointer(APP, STABLE));
    Set<String> before = fixture.snapshot().keySet();
    assertFails(Failure.BadData.class, "channels/stable", () -> prune(false));
    assertThat(fixture.snapshot().keySet()).isEqualTo(before);
  }
}
