package dev.classvault.client.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.fixture.TestManifest;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.ReleaseManifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchPlanTest {
  private static String[] words(String text) {
    return text == null ? new String[0] : text.split(" ", -1);
  }

  private static ReleaseManifest manifest(String options) {
    return new TestManifest().allowAgents(true).options(words(options)).build();
  }

  /** A JVM has a launcher's options for a release, or none if that column says "java". */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # release     | started for   | customer                | plan
                    |               |                         | RUN
      -Xmx1g        | -Xmx1g        |                         | RUN
      -Xmx1g        | -Xmx1g        | -Xmx2g -javaagent:a     | RUN
      -Xmx1g        | -Xmx2g        |                         | RELAUNCH
                    | -Xmx1g        |                         | RELAUNCH
      -Da=1 -Da=2   | -Da=2 -Da=1   |                         | RELAUNCH
      -Da=1         | -Da=2         | -javaagent:a            | RELAUNCH
                    | java          |                         | RELAUNCH
      -Da=1         | java          | -Da=1                   | RELAUNCH
                    | java          | -javaagent:a            | ADAPT_AND_RUN
      -Da=1         | java          | -agentlib:jdwp          | ADAPT_AND_RUN
      -Xmx1g        | java          | -javaagent:a            | RELAUNCH
      -Xmx1g        | java          | -javaagent:a -Xmx2g     | ADAPT_AND_RUN
      """)
  void ofGivesThePlanForAJvmAndARelease(
      String release, String startedFor, String customer, LaunchPlan plan) {
    List<String> options = new ArrayList<>();
    if (!"java".equals(startedFor)) {
      options.addAll(JvmOptions.of(manifest(startedFor)).arguments(null));
    }
    options.addAll(List.of(words(customer)));
    assertThat(LaunchPlan.of(RunningJvm.of(options, Map.of()), manifest(release))).isEqualTo(plan);
  }

  @Test
  void ofAFirstLaunchRunsOnlyAReleaseWithNoOptions() {
    RunningJvm jvm = RunningJvm.of(JvmOptions.BASE.arguments(null), Map.of());
    assertThat(LaunchPlan.of(jvm, new TestManifest().build())).isEqualTo(LaunchPlan.RUN);
    assertThat(LaunchPlan.of(jvm, new TestManifest().allowAgents(true).build()))
        .isEqualTo(LaunchPlan.RELAUNCH);
  }

  @Test
  void ofAJvmThatIsOpenToAttachRelaunchesAReleaseThatForbidsAgents() {
    RunningJvm jvm = RunningJvm.of(JvmOptions.of(manifest(null)).arguments(null), Map.of());
    assertThat(LaunchPlan.of(jvm, new TestManifest().build())).isEqualTo(LaunchPlan.RELAUNCH);
  }

  @Test
  void ofAJvmWithAForbiddenAgentFails() {
    RunningJvm jvm = RunningJvm.of(List.of("-javaagent:a"), Map.of());
    assertThatThrownBy(() -> LaunchPlan.of(jvm, new TestManifest().build()))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("--allow-agents");
  }

  @Test
  void ofAReleaseForALaterJavaFails() {
    int next = Runtime.version().feature() + 1;
    ReleaseManifest manifest = new TestManifest().minimumJava(next).build();
    assertThatThrownBy(() -> LaunchPlan.of(RunningJvm.of(List.of(), Map.of()), manifest))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("needs Java " + next);
  }
}
