package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmOptionValidatorTest {
  @Test
  void checkJoinsAnOptionWithItsValue() {
    List<String> typed =
        List.of(
            "-Xmx1g",
            "--add-opens",
            "a/b=ALL-UNNAMED",
            "--add-exports c/d=ALL-UNNAMED",
            "-Dtitle=My App - Pro",
            "-dsa");

    assertThat(JvmOptionValidator.check(typed, false))
        .containsExactly(
            "-Xmx1g",
            "--add-opens=a/b=ALL-UNNAMED",
            "--add-exports=c/d=ALL-UNNAMED",
            "-Dtitle=My App - Pro",
            "-dsa");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "Xmx1g",
        "@file",
        "-Da=1\n-Db=2",
        "-Xms1g -Xmx1g",
        "-Da=1 -Db=2",
        "--add-opens",
        "-cp",
        "--class-path=a",
        "-jar",
        "-Djava.class.path=a",
        "-Xbootclasspath/a:b",
        "-XX:VMOptionsFile=a",
        "-version",
        "-XX:ArchiveClassesAtExit=a"
      })
  void checkRefusesWhatWouldBreakOrExposeALaunch(String option) {
    assertThatThrownBy(() -> JvmOptionValidator.check(List.of(option), true))
        .isInstanceOf(Failure.Usage.class);
  }

  @Test
  void checkAcceptsAnAgentOnlyWhenAgentsAreAllowed() {
    List<String> agent = List.of("-javaagent:apm.jar");

    assertThatThrownBy(() -> JvmOptionValidator.check(agent, false))
        .hasMessageContaining("--allow-agents");
    assertThat(JvmOptionValidator.check(agent, true)).isEqualTo(agent);
  }
}
