package dev.classvault.client.admission;

import static dev.classvault.client.fixture.FakeTransport.ANY;
import static dev.classvault.client.fixture.FakeTransport.LAUNCH;
import static dev.classvault.client.fixture.TestPublisher.OFFLINE;
import static dev.classvault.client.fixture.TestPublisher.RECHECK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a complete cache allows without a server, as time passes. */
class OfflinePolicyTest extends ClientTestBase {
  @BeforeEach
  void fillCacheThenLoseTheServers() {
    fillCache();
    servers.fail(ANY);
  }

  @Test
  void launchWithinRecheckMakesNoRequest() {
    elapse(RECHECK.minusSeconds(1));
    assertThat(launch().classBytes(3)).isEqualTo(first.classBytes(3));
    assertThat(servers.requests(ANY)).isEmpty();
  }

  @Test
  void launchAtRecheckAsksEveryServerThenRunsFromTheCache() {
    elapse(RECHECK);
    assertThat(launch().id()).isEqualTo(first.id());
    assertThat(servers.requests(LAUNCH)).hasSize(2);
  }

  @Test
  void launchInAnOutageRunsUntilTheOfflineTimeIsUsedUp() {
    elapse(OFFLINE.minusSeconds(1));
    assertThat(launch().id()).isEqualTo(first.id());
    elapse(Duration.ofSeconds(1));
    assertLaunchFails(Failure.Unreachable.class, "has used up its time offline");
  }

  @Test
  void launchThatReachesAServerRestartsTheOfflineTime() {
    elapse(OFFLINE);
    servers.reset();
    launch();
    servers.fail(ANY);
    elapse(OFFLINE.minusSeconds(1));
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void launchWithTheClockSetBackFailsBeyondFiveMinutes() {
    clock.advance(Duration.ofMinutes(-5));
    assertThat(launch().id()).isEqualTo(first.id());
    clock.advance(Duration.ofSeconds(-1));
    assertLaunchFails(Failure.Unreachable.class, "clock was set back");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PT30M", "P1D"})
  void launchFromTheCacheRemembersHowFarTheClockCame(Duration later) {
    clock.advance(later);
    launch();
    clock.advance(later.negated());
    assertLaunchFails(Failure.Unreachable.class, "clock was set back");
  }

  @Test
  void launchAfterTheOfflineTimeIsNotHelpedBySettingTheClockBack() {
    elapse(OFFLINE.plusSeconds(10));
    assertLaunchFails(Failure.Unreachable.class, "time offline");
    clock.advance(Duration.ofMinutes(-1));
    assertLaunchFails(Failure.Unreachable.class, "time offline");
  }

  @Test
  void launchThatReachesAServerForgivesAClockSetBack() {
    clock.advance(Duration.ofDays(-400));
    servers.reset();
    launch();
    servers.fail(ANY);
    elapse(RECHECK);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @ParameterizedTest
  @ValueSource(ints = {-400, 0, 400})
  void launchOfflineExpiresByTheServersTimeEvenWithinRecheck(int daysThatTheClockIsOff) {
    clock.advance(Duration.ofDays(daysThatTheClockIsOff));
    publisher.renew(Duration.ofMinutes(10));
    servers.reset();
    fillCache();
    servers.fail(ANY);
    elapse(Duration.ofMinutes(10).minusSeconds(1));
    assertThat(launch().id()).isEqualTo(first.id());
    elapse(Duration.ofSeconds(1));
    assertLaunchFails(Failure.Refused.class, "expired on");
  }

  @Test
  void launchOfflineAfterARefusalRepeatsIt() {
    elapse(RECHECK);
    publisher.revoke();
    servers.reset();
    assertLaunchFails(Failure.Refused.class, "was revoked");
    servers.fail(ANY);
    assertLaunchFails(Failure.Refused.class, "was revoked");
  }

  @Test
  void launchOfflineWithABlockMissingFails() throws IOException {
    Files.delete(cached(first.blocks().get(4)));
    assertLaunchFails(Failure.Unreachable.class, "no complete, intact release");
  }

  @Test
  void launchOfflineWithADamagedStateFails() throws IOException {
    damage(cache().stateFile(publisher.license().id(), false).toPath());
    assertLaunchFails(Failure.Unreachable.class, "cannot reach the class server");
  }

  @Test
  void fetchInAnOutageFailsEvenWithinRecheck() {
    assertThatThrownBy(this::fillCache).isInstanceOf(Failure.Unreachable.class);
  }
}
