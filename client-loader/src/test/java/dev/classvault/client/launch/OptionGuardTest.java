package dev.classvault.client.launch;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.fixture.TestManifest;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionGuardTest {
  private static void check(String option, boolean allowAgents) {
    OptionGuard.check(
        RunningJvm.of(List.of("-Xmx1g", option), Map.of()),
        new TestManifest().allowAgents(allowAgents).build());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:ArchiveClassesAtExit=secret",
        "ArchiveClassesAtExit=secret",
        "+AutoCreateSharedArchive",
        "-XX:AOTMode=record",
        "-Dnet.bytebuddy.dump=secret"
      })
  void checkOfAnOptionThatDumpsClassesFailsEvenIfAgentsAreAllowed(String option) {
    assertThatThrownBy(() -> check(option, true))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("would write protected classes to disk")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({
    "-javaagent:a.jar=secret, -javaagent",
    "-agentlib:jdwp=secret, -agentlib",
    "-agentpath:secret, -agentpath",
    "-Xrunjdwp:secret, -Xrunjdwp",
    "-XX:-DisableAttachMechanism, -XX:-DisableAttachMechanism"
  })
  void checkOfAnAgentFailsByItsNameAloneUnlessAgentsAreAllowed(String option, String name) {
    assertThatThrownBy(() -> check(option, false))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("option " + name + " lets one in")
        .hasMessageNotContaining("secret");
    assertThatCode(() -> check(option, true)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+HeapDumpOnOutOfMemoryError",
        "-XX:AOTCache=a.aot",
        "-Xshare:off",
        "-Dnote=-javaagent:a.jar"
      })
  void checkOfAHarmlessOptionPasses(String option) {
    assertThatCode(() -> check(option, false)).doesNotThrowAnyException();
  }
}
