package dev.classvault.tool;

import static dev.classvault.tool.Desk.APP;
import static dev.classvault.tool.Desk.STABLE;
import static dev.classvault.tool.Desk.assertFails;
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

class PrunerTest extends DeskTest {
  private static final Duration MONTH = Duration.ofDays(30);

  private List<String> prune(boolean dryRun) throws IOException {
    return desk.publisher().prune(APP, MONTH, dryRun).removed().stream()
        .map(ReleaseRecord::version)
        .toList();
  }

  private void passAYear() {
    desk.now = desk.now.plus(Duration.ofDays(365));
  }

  /** Starts a job on another thread, and returns once it says that it is waiting. */
  private FutureTask<Object> startAndSeeWait(Callable<Object> job) {
    FutureTask<Object> task = new FutureTask<>(job);
    new Thread(task).start();
    while (!task.isDone() && desk.notices.stream().noneMatch(n -> n.startsWith("waiting"))) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(task).isNotDone();
    return task;
  }

  @Test
  void pruneKeepsWhatChannelsNameAndWhatLeftOneRecentlyHoweverOld() throws IOException {
    desk.pack("gone");
    desk.pack("just left");
    desk.pack("beta", "beta");
    passAYear();
    desk.pack("current");

    Set<String> before = desk.snapshot().keySet();
    assertThat(prune(true)).containsExactly("gone");
    assertThat(desk.snapshot().keySet()).isEqualTo(before);
    assertThat(prune(false)).containsExactly("gone");
    assertThat(desk.publisher().verify().objects())
        .isLessThan((int) before.stream().filter(name -> name.contains("/objects/")).count());
    passAYear();
    assertThat(prune(false)).containsExactly("just left");
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void pruneWaitsForAPackThatReusesTheBlocksOfAnOldRelease() throws Exception {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    List<FutureTask<Object>> prune = new ArrayList<>();
    desk.store.before(
        StoreLayout.releases(APP), () -> prune.add(startAndSeeWait(() -> prune(false))));
    desk.pack("1");
    assertThat(prune.get(0).get()).isEqualTo(List.of("1"));
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void packWaitsForAPruneThatIsRemovingItsBlocks() throws Exception {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    List<FutureTask<Object>> pack = new ArrayList<>();
    desk.store.before(
        StoreLayout.releases(APP), () -> pack.add(startAndSeeWait(() -> desk.pack("1"))));
    assertThat(prune(false)).containsExactly("1");
    pack.get(0).get();
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void promoteOfAReleaseThatAPruneIsRemovingIsRefused() throws Exception {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    List<FutureTask<Object>> promote = new ArrayList<>();
    desk.store.before(
        StoreLayout.releases(APP),
        () ->
            promote.add(
                startAndSeeWait(() -> desk.publisher().channels(APP).promote("1", STABLE))));
    prune(false);
    assertThatThrownBy(promote.get(0)::get).hasMessageContaining("no release called");
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void markerOfAKilledPackExpiresAndItsObjectsGo() throws IOException {
    desk.pack("1");
    int objects = desk.publisher().verify().objects();
    assertThat(desk.store.survives(3, () -> desk.pack("2"))).isFalse();
    String marker = desk.store.list(StoreLayout.app(APP) + "busy/").get(0).name();
    Files.setLastModifiedTime(
        Path.of(desk.settings().store(), marker), FileTime.from(Instant.now().minusSeconds(120)));
    prune(false);
    assertThat(desk.publisher().verify().objects()).isEqualTo(objects);
    assertThat(desk.store.exists(marker)).isFalse();
  }

  /** Simulates a full disk: rejects lease markers until this many objects have been deleted. */
  private void fillStore(int toFree) throws IOException {
    refuseMarkersAbove(desk.snapshot().size() - toFree);
  }

  private void refuseMarkersAbove(int objects) {
    desk.store.before(
        StoreLayout.markers(APP),
        () -> {
          if (desk.snapshot().size() > objects) {
            refuseMarkersAbove(objects);
            throw new IOException("No space left on device");
          }
        });
  }

  @Test
  void pruneWritesNoByteThatWouldNeedABlockOfAFullDisk() throws IOException {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    List<Store.Item> markers = new ArrayList<>();
    desk.store.before(
        StoreLayout.releases(APP), () -> markers.addAll(desk.store.list(StoreLayout.markers(APP))));
    prune(false);
    assertThat(markers).extracting(Store.Item::size).containsExactly(0L);
  }

  @Test
  void pruneOfAStoreThatTakesNoMarkerMakesRoomForOne() throws IOException {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    fillStore(2);
    assertThat(prune(false)).containsExactly("1");
    assertThat(prune(true)).isEmpty();
    assertThat(desk.faults()).isEmpty();
  }

  @Test
  void pruneWithoutAMarkerRemovesNothingWhileAPackHasOne() throws IOException {
    desk.pack("1");
    desk.pack("2");
    passAYear();
    desk.store.putIfAbsent(StoreLayout.markers(APP) + "publish-1", new byte[0]);
    Set<String> before = desk.snapshot().keySet();
    fillStore(1);
    assertThatThrownBy(() -> prune(false)).hasMessage("No space left on device");
    assertThat(desk.snapshot().keySet()).isEqualTo(before);
  }

  @Test
  void pruneWithAMissingPointerRemovesNothing() throws IOException {
    desk.pack("1");
    passAYear();
    desk.store.delete(StoreLayout.pointer(APP, STABLE));
    Set<String> before = desk.snapshot().keySet();
    assertFails(Failure.BadData.class, "channels/stable", () -> prune(false));
    assertThat(desk.snapshot().keySet()).isEqualTo(before);
  }
}
