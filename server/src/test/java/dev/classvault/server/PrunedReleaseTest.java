package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.protocol.Refusal.Reason;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program still runs a release that has left its channel and been pruned. */
class PrunedReleaseTest extends ServerFixture {
  @BeforeEach
  void startServer() {
    start();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itIsToldToStartAgainAndNothingBlamesTheStore(boolean servedBefore) throws Exception {
    data.publish();
    if (servedBefore) {
      assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    }
    data.prune(release);
    String log =
        logOf(
            () -> {
              assertRefused(get(release.classPath(1)), 403, Reason.OTHER_CHANNEL);
              assertRefused(
                  post(release.bulkPath(), joined(release.blocks())), 403, Reason.OTHER_CHANNEL);
            });
    assertThat(log).isEmpty();
    assertThat(get("/readyz").statusCode()).isEqualTo(200);
  }

  @Test
  void aResponseUnderWayIsCutAndNeverSaysThatABlockIsLacking() throws Exception {
    data.publish();
    get(release.classPath(0));
    data.prune(release);
    assertThatThrownBy(() -> post(release.bulkPath(), joined(release.blocks())))
        .isInstanceOf(IOException.class);
    assertRefused(post(release.bulkPath(), joined(release.blocks())), 403, Reason.OTHER_CHANNEL);
  }

  @Test
  void theLossOfTheReleaseThatTheChannelNamesIsAnOutage() throws Exception {
    get(release.classPath(0));
    data.prune(release);
    assertUntyped(get(release.classPath(1)), 503);
    assertUntyped(get(LAUNCH), 503);
  }

  @Test
  void aStoreThatHasGoneIsNotTakenForAPrune() throws Exception {
    data.publish();
    get(release.classPath(0));
    Files.move(data.folder, folder.resolve("elsewhere"));
    assertUntyped(get(release.classPath(1)), 503);
  }
}
