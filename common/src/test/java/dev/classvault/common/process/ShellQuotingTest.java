package dev.classvault.common.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class ShellQuotingTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "s3://a/b", "a  b", "it's", "$HOME", "*", "~", "a\nb", "a\\", "#a"})
  void shellReadsTheQuotedTextAsOneArgument(String text) throws IOException {
    Process shell =
        new ProcessBuilder("sh", "-c", "printf '[%s]' " + ShellQuoting.quote(text) + " end")
            .start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("[" + text + "][end]");
  }
}
