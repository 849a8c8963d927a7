package dev.classvault.client.release;

import static dev.classvault.client.fixture.FakeTransport.ANY;
import static dev.classvault.client.fixture.FakeTransport.BATCH;
import static dev.classvault.client.fixture.FakeTransport.FIRST_SERVER;
import static dev.classvault.client.fixture.FakeTransport.OBJECTS;
import static dev.classvault.client.fixture.FakeTransport.once;
import static dev.classvault.client.fixture.TestPublisher.CLASSES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.client.fixture.FakeTransport;
import dev.classvault.client.fixture.TestLaunch;
import dev.classvault.client.fixture.TestRelease;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DownloadTest extends ClientTestBase {
  /** A launch that has its index, with the requests so far forgotten. */
  private TestLaunch admitted() {
    TestLaunch launch = launch();
    launch.release.source().awaitStream(Long.MAX_VALUE);
    servers.reset();
    return launch;
  }

  /** A launch whose only batch is held back. */
  private TestLaunch stalled() {
    TestLaunch launch = admitted();
    servers.stall(once(BATCH));
    launch.startDownload();
    servers.awaitStall();
    return launch;
  }

  private List<Hash> blocks(int... numbers) {
    return Arrays.stream(numbers).mapToObj(first.blocks()::get).toList();
  }

  @Test
  void streamFetchesTheRecordedOrderFirstAndLeavesOutExceptions() {
    TestLaunch launch = admitted();
    long[] uses =
        IntStream.of(4, 2, 4)
            .mapToLong(number -> UseOrder.use(0, launch.classEntry(number).row(), true))
            .toArray();
    RootEntry main = launch.classEntry(0);
    launch.maintenance.startDownload(new UseOrder(uses), main.root().blocksOf(main.row()));
    assertThat(launch.awaitDownload()).isFalse();
    assertThat(servers.requestedObjects()).isEqualTo(blocks(4, 2, 1, 3, 5));
    assertThat(servers.requests(ANY)).hasSize(1);
  }

  @Test
  void streamOfALargeReleaseFetchesEachBlockOnceInSeveralBatches() {
    TestRelease large = publisher.publishClassesOf(600_000);
    TestLaunch launch = admitted();
    launch.startDownload();
    assertThat(launch.awaitDownload()).isTrue();
    assertThat(servers.requestedObjects()).containsExactlyInAnyOrderElementsOf(large.blocks());
    assertThat(servers.requests(BATCH)).hasSizeBetween(2, CLASSES - 1);
  }

  @Test
  void readOfAMissingClassAsksForItByNameOnce() {
    TestLaunch launch = admitted();
    assertThat(launch.classBytes(3)).isEqualTo(first.classBytes(3));
    assertThat(launch().classBytes(3)).isEqualTo(first.classBytes(3));
    assertThat(servers.requests(OBJECTS))
        .singleElement()
        .extracting(Transport.Request::path)
        .asString()
        .endsWith("/classes/p.C3?block=" + first.blocks().get(3));
  }

  @Test
  void readWhileItsBatchStallsOvertakesIt() {
    assertThat(stalled().classBytes(5)).isEqualTo(first.classBytes(5));
  }

  @Test
  void streamAfterABatchBreaksOffAsksOnlyForTheRest() {
    TestLaunch launch = admitted();
    servers.alter(once(BATCH), body -> Arrays.copyOf(body, body.length / 2 + 20));
    launch.startDownload();
    assertThat(launch.awaitDownload()).isTrue();
    assertThat(servers.requests(ANY))
        .map(FakeTransport::hashes)
        .containsExactly(first.blocks(), blocks(3, 4, 5));
  }

  @Test
  void streamWithAnAlteredBlockTakesItFromAnotherServer() {
    TestLaunch launch = admitted();
    servers.alter(FIRST_SERVER, FakeTransport::flipLastBit);
    launch.startDownload();
    assertThat(launch.awaitDownload()).isTrue();
    assertThat(cached(first.blocks().get(5)))
        .hasBinaryContent(first.objects().get(first.blocks().get(5)));
  }

  @Test
  void readOfABlockThatEveryServerAltersFailsAndCachesNothing() {
    TestLaunch launch = admitted();
    servers.alter(OBJECTS, FakeTransport::flipLastBit);
    assertThatThrownBy(() -> launch.classBytes(1))
        .hasCauseInstanceOf(Failure.BadData.class)
        .hasMessageContaining("does not match its signed hash");
    assertThat(cached(first.blocks().get(1))).doesNotExist();
  }

  @Test
  void readOfADamagedCopyReplacesIt() throws IOException {
    fillCache();
    Hash block = first.blocks().get(2);
    damage(cached(block));
    assertThat(launch().classBytes(2)).isEqualTo(first.classBytes(2));
    assertThat(cached(block)).hasBinaryContent(first.objects().get(block));
  }

  @Test
  void readOfADamagedCopyInAnOutageNamesBothCauses() throws IOException {
    fillCache();
    damage(cached(first.blocks().get(2)));
    servers.fail(ANY);
    TestLaunch launch = launch();
    assertThatThrownBy(() -> launch.classBytes(2))
        .hasCauseInstanceOf(Failure.BadData.class)
        .hasMessageContainingAll("in the cache was altered", "cannot reach");
  }

  @Test
  void fetchAllFetchesOnlyDamagedAndMissingCopies() throws IOException {
    fillCache();
    damage(cached(first.blocks().get(1)));
    Files.delete(cached(first.blocks().get(4)));
    launch().maintenance.fetchAll();
    assertThat(servers.requestedObjects()).isEqualTo(blocks(1, 4));
  }

  @Test
  void fetchAllInAnOutageFailsWithoutAskingForEachBlockAndWorksAfterIt() {
    TestLaunch launch = admitted();
    servers.fail(ANY);
    assertThatThrownBy(launch.maintenance::fetchAll).isInstanceOf(Failure.Unreachable.class);
    assertThat(servers.requests(BATCH.negate())).isEmpty();
    servers.reset();
    launch.maintenance.fetchAll();
    assertThat(launch.release.isComplete()).isTrue();
  }

  @Test
  void readAfterARevocationFailsAndLocksTheCache() {
    TestLaunch launch = admitted();
    publisher.revoke();
    assertThatThrownBy(() -> launch.classBytes(1)).hasCauseInstanceOf(Failure.Refused.class);
    servers.fail(ANY);
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void downloadOnAnInterruptedThreadSucceedsAndKeepsTheFlag() {
    Thread.currentThread().interrupt();
    TestLaunch launch = launch();
    byte[] read = launch.classBytes(1);
    launch.maintenance.fetchAll();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(read).isEqualTo(first.classBytes(1));
    assertThat(first.blocks()).allSatisfy(block -> assertThat(cached(block)).exists());
  }

  @Test
  void progressRisesToTheBytesThatWereDownloaded() {
    TestLaunch launch = launch();
    launch.classBytes(2);
    launch.startDownload();
    launch.awaitDownload();
    long bytes =
        servers.requestedObjects().stream()
            .mapToLong(hash -> first.objects().get(hash).length)
            .sum();
    assertThat(launch.progress)
        .hasSizeGreaterThan(CLASSES)
        .allMatch(progress -> progress.done() <= progress.total())
        .isSortedAccordingTo(Comparator.comparingLong(TestLaunch.Progress::done))
        .endsWith(new TestLaunch.Progress(bytes, bytes));
  }

  @Test
  void streamsOfTwoClientsOnOneCacheShareOneDownload() {
    TestLaunch leader = stalled();
    TestLaunch follower = launch();
    follower.startDownload();
    assertThat(follower.maintenance.isCompleteWithin(100)).isFalse();
    servers.resume();
    assertThat(leader.awaitDownload()).isTrue();
    assertThat(follower.awaitDownload()).isTrue();
    assertThat(servers.requestedObjects()).isEqualTo(first.blocks());
  }

  @Test
  void streamBehindALeaderThatStallsTakesOver() {
    TestLaunch leader = stalled();
    TestLaunch follower = launch();
    follower.startDownload();
    assertThat(follower.awaitDownload()).isTrue();
    assertThat(leader.release.source().awaitStream(0)).isFalse();
  }

  @Test
  void progressAfterAnOutageReachesItsTotal() {
    TestLaunch launch = launch();
    servers.fail(ANY);
    launch.startDownload();
    assertThat(launch.awaitDownload()).isFalse();
    servers.reset();
    launch.startDownload();
    assertThat(launch.awaitDownload()).isTrue();
    assertThat(launch.progress).last().matches(last -> last.done() == last.total());
  }

  @Test
  void progressOfAFollowerReachesItsTotal() {
    stalled();
    TestLaunch follower = launch();
    follower.startDownload();
    assertThat(follower.maintenance.isCompleteWithin(100)).isFalse();
    servers.resume();
    assertThat(follower.awaitDownload()).isTrue();
    assertThat(follower.progress).last().matches(last -> last.done() == last.total());
  }

  @Test
  void streamOfAFollowerWhoseListenerThrowsEnds() {
    stalled();
    Release.Listener throwing =
        new Release.Listener() {
          @Override
          public void onProgress(long done, long total) {
            throw new IllegalStateException("from the listener");
          }

          @Override
          public Error unavailable(Failure failure, boolean speculative) {
            return new LinkageError(failure.getMessage(), failure);
          }
        };
    try (ReleaseClient client =
        new ReleaseClient(
            new ReleaseClient.Context(publisher.license(), cache(), servers, throwing),
            folder,
            false)) {
      Release follower = client.admit(release -> {});
      follower.source().stream(follower.objects(), false);
      follower.source().awaitStream(100);
      servers.resume();
      assertThat(follower.source().awaitStream(30_000)).isTrue();
    }
  }
}
