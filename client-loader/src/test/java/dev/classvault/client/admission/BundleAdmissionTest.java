package dev.classvault.client.admission;

import static dev.classvault.client.fixture.FakeTransport.ANY;
import static dev.classvault.client.fixture.TestPublisher.VALIDITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.client.fixture.TestLaunch;
import dev.classvault.client.fixture.TestPublisher;
import dev.classvault.client.fixture.TestRelease;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.LauncherLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BundleAdmissionTest extends ClientTestBase {
  private LauncherLayout bundle;

  @BeforeEach
  void writeBundle() throws IOException {
    bundle = publisher.bundle(folder);
  }

  @Test
  void admitRunsWithNoRequestUntilTheLicenseExpires() {
    elapse(VALIDITY.minusMinutes(5));
    assertThat(launch().classBytes(2)).isEqualTo(first.classBytes(2));
    elapse(Duration.ofMinutes(10));
    assertLaunchFails(Failure.Refused.class, "send a new bundle");
    assertThat(servers.requests(ANY)).isEmpty();
  }

  @Test
  void admitWithTheClockSetBackFromPastExpiryFailsUntilANewBundleIsMade() throws IOException {
    launch();
    clock.advance(VALIDITY.plusDays(1));
    assertLaunchFails(Failure.Refused.class, "expired on");
    clock.advance(VALIDITY.negated());
    assertLaunchFails(Failure.Refused.class, "clock was set back");
    publisher.clock.advance(Duration.ofDays(1));
    publisher.bundle(folder);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitOfARenewedBundleRunsAgain() throws IOException {
    elapse(VALIDITY.plusDays(1));
    assertLaunchFails(Failure.Refused.class, "expired on");
    publisher.renew(VALIDITY);
    publisher.bundle(folder);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitOfAnOlderBundleAfterANewerOneRunsIt() throws IOException {
    byte[] older = Files.readAllBytes(bundle.bundledLaunch());
    elapse(Duration.ofDays(1));
    TestRelease second = publisher.publish();
    publisher.bundle(folder);
    assertThat(launch().id()).isEqualTo(second.id());
    Files.write(bundle.bundledLaunch(), older);
    assertThat(launch().id()).isEqualTo(first.id());
  }

  @Test
  void admitOfAnotherPublishersBundleFails() throws IOException {
    launch();
    TestPublisher other = new TestPublisher();
    other.publish();
    other.bundle(folder);
    assertThatThrownBy(this::launch).isInstanceOf(Failure.BadData.class);
  }

  @Test
  void admitWithoutTheLaunchFileAsksForAWholeCopy() throws IOException {
    Files.delete(bundle.bundledLaunch());
    assertLaunchFails(Failure.BadData.class, "Copy the bundle again");
  }

  @Test
  void admitWithAnUnwritableCacheRuns() throws IOException {
    makeCacheUnwritable();
    assertThat(launch().classBytes(0)).isEqualTo(first.classBytes(0));
  }

  @Test
  void readOfABadBlockSaysWhatIsWrongAndLeavesTheBundleAlone() throws IOException {
    Path altered = bundle.bundledObject(first.blocks().get(1));
    damage(altered);
    Files.delete(bundle.bundledObject(first.blocks().get(2)));
    TestLaunch launch = launch();
    assertThatThrownBy(() -> launch.classBytes(1)).hasMessageContaining("of the bundle is altered");
    assertThatThrownBy(() -> launch.classBytes(2)).hasMessageContaining("of the bundle is missing");
    assertThat(altered).exists();
  }
}
