package dev.classvault.client.admission;

import static dev.classvault.client.fixture.FakeTransport.ANY;
import static dev.classvault.client.fixture.FakeTransport.FIRST_SERVER;
import static dev.classvault.client.fixture.FakeTransport.LAUNCH;
import static dev.classvault.client.fixture.FakeTransport.OBJECTS;
import static dev.classvault.client.fixture.FakeTransport.once;
import static dev.classvault.client.fixture.TestPublisher.OFFLINE;
import static dev.classvault.client.fixture.TestPublisher.RECHECK;
import static dev.classvault.client.fixture.TestPublisher.VALIDITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.client.fixture.FakeTransport;
import dev.classvault.client.fixture.TestLaunch;
import dev.classvault.client.fixture.TestRelease;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Admission by servers that are sound, down, lagging or wrong. */
class ServerAdmissionTest extends ClientTestBase {
  private void fillCacheAndAwaitRecheck() {
    fillCache();
    elapse(RECHECK);
  }

  @Test
  void admitWithAnEmptyCacheFetchesNoBlock() {
    assertThat(launch().id()).isEqualTo(first.id());
    assertThat(servers.requests(LAUNCH)).hasSize(1);
    assertThat(servers.requestedObjects()).hasSize(1).doesNotContainAnyElementsOf(first.blocks());
  }

  @Test
  void admitWithAnUnchangedReleaseMakesOneRequest() {
    fillCacheAndAwaitRecheck();
    assertThat(launch().release.isComplete()).isTrue();
    assertThat(servers.requests(ANY))
        .extracting(Transport.Request::path)
        .containsExactly("/v1/apps/shop/launch?have=" + first.id());
  }

  @Test
  void admitAfterAPublicationSwitchesAtRecheck() {
    fillCache();
    TestRelease second = publisher.publish();
    assertThat(launch().id()).isEqualTo(first.id());
    elapse(RECHECK);
    assertThat(launch().classBytes(2)).isEqualTo(second.classBytes(2));
  }

  @Test
  void admitOffersTheCachedReleaseBeforeTheServerAnswers() {
    fillCacheAndAwaitRecheck();
    servers.stall(LAUNCH);
    List<String> offered = new ArrayList<>();
    launch(
        false,
        release -> {
          servers.awaitStall();
          offered.add(release.id());
          servers.resume();
        });
    assertThat(offered).containsExactly(first.id());
  }

  @Test
  void admitWithTheFirstServerDownStaysWithTheSecond() {
    servers.fail(FIRST_SERVER);
    assertThat(launch().classBytes(1)).isEqualTo(first.classBytes(1));
    assertThat(servers.requests(FIRST_SERVER)).hasSize(1);
  }

  @Test
  void admitAfterAnswersThatBreakOffTriesAgain() {
    for (int server = 0; server < 2; server++) {
      servers.on(
          once(LAUNCH),
          request -> {
            throw new EOFException();
          });
    }
    assertThat(launch().id()).isEqualTo(first.id());
    assertThat(servers.requests(LAUNCH)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"keyList", "license", "pointer", "release", "manifest"})
  void admitWithAnAlteredPartFailsUnlessAnotherServerIsSound(String part) {
    LaunchResponse sound = publisher.launchResponse();
    BiFunction<String, byte[], byte[]> alter =
        (name, bytes) -> name.equals(part) ? FakeTransport.flipLastBit(bytes) : bytes;
    LaunchResponse altered =
        new LaunchResponse(
            alter.apply("keyList", sound.keyList()),
            alter.apply("license", sound.license()),
            alter.apply("pointer", sound.pointer()),
            alter.apply("release", sound.release()),
            alter.apply("manifest", sound.manifest()),
            sound.serverTime());
    servers.answer(LAUNCH, altered);
    assertThatThrownBy(this::launch).isInstanceOf(Failure.BadData.class);
    assertThat(servers.requests(OBJECTS)).isEmpty();

    servers.reset();
    servers.answer(FIRST_SERVER, altered);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitWithAStalePointerNeitherRollsBackNorRestartsTheOfflineTime() {
    LaunchResponse stale = publisher.launchResponse();
    TestRelease second = publisher.publish();
    fillCacheAndAwaitRecheck();
    servers.answer(LAUNCH, stale);
    assertThat(launch().id()).isEqualTo(second.id());
    elapse(OFFLINE.minus(RECHECK));
    assertLaunchFails(Failure.BadData.class, "channel pointer offered is older");
  }

  @Test
  void admitAfterARevocationRefusesAReplayedAdmission() {
    LaunchResponse replayed = publisher.launchResponse();
    fillCacheAndAwaitRecheck();
    publisher.revoke();
    assertLaunchFails(Failure.Refused.class, "was revoked");
    assertThat(servers.requests(ANY)).hasSize(1);
    servers.answer(LAUNCH, replayed);
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void admitWithARevokedRecordRefusesThoughTheServerDoesNot() {
    fillCacheAndAwaitRecheck();
    publisher.revoke();
    servers.answer(LAUNCH, publisher.launchResponse());
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void admitWithAnExpiredRecordRefusesThoughTheServerDoesNot() {
    fillCacheAndAwaitRecheck();
    publisher.clock.advance(VALIDITY);
    servers.answer(LAUNCH, publisher.launchResponse());
    assertLaunchFails(Failure.Refused.class, "expired on");
  }

  @Test
  void admitAfterARenewalLiftsTheRefusalThoughOneServerLags() {
    fillCache();
    elapse(VALIDITY);
    assertLaunchFails(Failure.Refused.class, "expired on");
    servers.refuse(FIRST_SERVER, publisher.refusal().orElseThrow());
    publisher.renew(VALIDITY);
    assertThat(launch().id()).isEqualTo(first.id());
    servers.fail(ANY);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitWithAnExpiryFromBeforeTheRenewalRunsFromTheCache() {
    elapse(VALIDITY);
    Refusal stale = publisher.refusal().orElseThrow();
    publisher.renew(VALIDITY);
    fillCacheAndAwaitRecheck();
    servers.refuse(ANY, stale);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitWithARevocationThatItsProofContradictsRunsFromTheCache() {
    fillCacheAndAwaitRecheck();
    LaunchResponse valid = publisher.launchResponse();
    servers.refuse(ANY, new Refusal(Refusal.Reason.REVOKED, 0, valid.keyList(), valid.license()));
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitByAServerThatLacksTheLicenseFailsOnlyWithAnEmptyCache() {
    Refusal unknown = new Refusal(Refusal.Reason.UNKNOWN_LICENSE, 0);
    servers.refuse(ANY, unknown);
    assertLaunchFails(Failure.Refused.class, "does not know");
    servers.reset();
    fillCacheAndAwaitRecheck();
    servers.refuse(ANY, unknown);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitOfAReleaseThatNoServerSuppliesRunsTheLastCompleteOneUntilItArrives() {
    fillCacheAndAwaitRecheck();
    TestRelease second = publisher.publish();
    servers.fail(OBJECTS);
    assertThat(launch().id()).isEqualTo(first.id());
    servers.reset();
    TestLaunch later = launch();
    assertThat(later.id()).isEqualTo(second.id());
    assertThat(later.release.checkComplete()).isTrue();
  }

  @Test
  void admitInAnOutageWithTheNewReleaseIncompleteRunsTheLastCompleteOne() {
    fillCacheAndAwaitRecheck();
    TestRelease second = publisher.publish();
    try (TestLaunch partial = launch()) {
      assertThat(partial.id()).isEqualTo(second.id());
      partial.maintenance.sweep();
    }
    servers.fail(ANY);
    assertThat(launch().classBytes(5)).isEqualTo(first.classBytes(5));
  }

  @Test
  void admitWithARevocationDuringTheDownloadDoesNotFallBack() {
    fillCacheAndAwaitRecheck();
    publisher.publish();
    servers.answer(LAUNCH, publisher.launchResponse());
    publisher.revoke();
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void admitThatIsOvertakenByARevocationDoesNotUnlockTheCache() {
    fillCacheAndAwaitRecheck();
    byte[] admitting = publisher.launchResponse().encode();
    servers.alter(
        once(LAUNCH),
        body -> {
          publisher.revoke();
          assertLaunchFails(Failure.Refused.class, "was revoked");
          return admitting;
        });
    launch();
    servers.fail(ANY);
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void admitWithAnUnwritableCacheRunsFromMemory() throws IOException {
    makeCacheUnwritable();
    TestLaunch launch = launch();
    launch.startDownload();
    assertThat(launch.awaitDownload()).isTrue();
    servers.fail(ANY);
    assertThat(launch.classBytes(4)).isEqualTo(first.classBytes(4));
  }

  @Test
  void fetchWithAnUnwritableCacheFails() throws IOException {
    makeCacheUnwritable();
    assertThatThrownBy(this::fillCache)
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("cannot write to the cache folder");
  }
}
