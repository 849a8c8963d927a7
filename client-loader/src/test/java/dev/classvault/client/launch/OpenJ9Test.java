package dev.classvault.client.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.process.OpenJ9;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenJ9Test {
  private static boolean isRefused(String option, boolean allowAgents, boolean openJ9) {
    return catchThrowable(() -> OptionGuard.check(List.of(option), allowAgents, openJ9))
            instanceof Failure failure
        && failure.exitCode() == Failure.SET_UP;
  }

  @ParameterizedTest
  @CsvSource({
    "-Xshareclasses, true, true",
    "'-Xshareclasses:name=readonly,cacheDir=/none', true, true",
    "-XX:+ShareOrphans, true, true",
    "-Xshareclasses:none, false, false",
    "'-Xshareclasses:name=system,cacheDir=/opt/scc,readonly,nonFatal', false, false",
    "'-Xshareclasses:bootClassesOnly,nonFatal,silent', false, false",
    "-Dcom.ibm.tools.attach.enable=yes, true, false",
    "-Dcom.ibm.tools.attach.enable=no, false, false",
    "-Xdump:system, true, false",
    "-Xdump:java+heap:events=user, true, false",
    "-XX:+HeapDumpOnOutOfMemoryError, true, false",
    "-Xdump:system+heap:none, false, false",
    "-Xdump:heap:defaults:file=/var/dumps/heap, false, false",
    "-Xdump:java:events=vmstop, false, false",
    "-Xdump:directory=/var/system, false, false",
    "-Xdump:, false, false"
  })
  void optionThatUndoesAGuardIsRefusedOnOpenJ9Only(
      String option, boolean refused, boolean refusedWithAgents) {
    assertThat(isRefused(option, false, true)).isEqualTo(refused);
    assertThat(isRefused(option, true, true)).isEqualTo(refusedWithAgents);
    assertThat(isRefused(option, false, false)).isFalse();
  }

  @Test
  void guardsLeaveAttachAndHeapDumpsOnOnlyIfAgentsAreAllowed() {
    List<String> always = List.of("-Xshareclasses:none", "-Xdump:system:none", "-Xdump:jit:none");

    assertThat(OpenJ9.guards(true)).isEqualTo(always);
    assertThat(OpenJ9.guards(false))
        .containsAll(always)
        .contains("-Xdump:heap:none", "-Dcom.ibm.tools.attach.enable=no")
        .noneMatch(option -> isRefused(option, false, true));
  }
}
