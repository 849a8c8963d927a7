package dev.classvault.client.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningJvmTest {
  private static final String BEGIN = RunningJvm.FIRST_OPTION;
  private static final String END = RunningJvm.MARKER_OPTION + "base";
  private static final String ARCHIVE = "-XX:SharedArchiveFile=a.jsa";

  private static RunningJvm jvm(String... options) {
    return RunningJvm.of(List.of(options), Map.of());
  }

  @Test
  void ofGivesTheCustomerWhatLiesOutsideTheMarkers() {
    RunningJvm jvm = jvm("-Da=1", BEGIN, "-Xmx1g", END, "-Xmx2g");
    assertThat(jvm.launcherOptions()).containsExactly(BEGIN, "-Xmx1g", END);
    assertThat(jvm.customerOptions()).containsExactly("-Da=1", "-Xmx2g");
  }

  @Test
  void ofWithAnEndMarkerAloneGivesTheCustomerAllElse() {
    assertThat(jvm("-Xmx1g", END, "-ea").customerOptions()).containsExactly("-Xmx1g", "-ea");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-javaagent:a.jar", "-agentlib:jdwp", "-agentpath:a.so", "-Xrunjdwp"})
  void hasAgentCountsOnlyTheCustomers(String agent) {
    assertThat(jvm(BEGIN, END, agent).hasAgent()).isTrue();
    assertThat(jvm(BEGIN, agent, END).hasAgent()).isFalse();
  }

  @Test
  void archiveIsOnlyTheLaunchers() {
    assertThat(jvm(BEGIN, ARCHIVE, END).archive()).isEqualTo(new File("a.jsa"));
    assertThat(jvm(BEGIN, END, ARCHIVE).archive()).isNull();
  }

  @Test
  void cdsLayoutFollowsTheObjectLayout() {
    List<String> options = List.of(BEGIN, ARCHIVE, END, "-Xmx1g", "-XX:+UseCompactObjectHeaders");
    assertThat(RunningJvm.of(options, Map.of("java.vm.compressedOopsMode", "32-bit")).cdsLayout())
        .containsExactly("-XX:+UseCompressedOops", "-XX:+UseCompactObjectHeaders");
    assertThat(jvm().cdsLayout()).containsExactly("-XX:-UseCompressedOops");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xshare:off", ARCHIVE, "-XX:AOTCache=a.aot", "--patch-module=a=b"})
  void cdsLayoutWithAConflictingOptionIsEmpty(String option) {
    assertThat(jvm(option).cdsLayout()).isEmpty();
    assertThat(jvm(BEGIN, ARCHIVE, END, option).cdsLayout()).isEmpty();
  }
}
