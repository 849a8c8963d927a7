package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.signed.KeyList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The signing keys are replaced after the server has read the key list. */
class KeyReplacementTest extends ServerFixture {
  private void replaceKeysBeforeReading(String folder) {
    AtomicBoolean replaced = new AtomicBoolean();
    readHook =
        name -> {
          if (name.contains(folder) && !replaced.getAndSet(true)) {
            data.signAgainWithANewKey(release);
          }
        };
    start();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/channels/", "/releases/"})
  void launchCarriesAKeyListThatProvesItsRecords(String folder) throws Exception {
    replaceKeysBeforeReading(folder);
    LaunchResponse launch = LaunchResponse.decode(get(LAUNCH).body());
    KeyList keys = KeyList.verify(launch.keyList(), KeyList.claimedRootKey(launch.keyList()));
    assertThat(keys.pointer(launch.pointer(), "shop", "stable").releaseId())
        .isEqualTo(keys.release(launch.release(), "shop", release.id()).id());
  }

  @Test
  void classIsServed() throws Exception {
    replaceKeysBeforeReading("/releases/");
    assertThat(get(release.classPath(0)).body()).isEqualTo(data.object(release.blocks().get(0)));
  }
}
