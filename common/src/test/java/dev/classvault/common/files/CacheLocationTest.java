package dev.classvault.common.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class CacheLocationTest {
  @ParameterizedTest
  @CsvSource({
    "/home/a, /home/b, /home/a",
    "'', /home/b, /home/b",
    "?, /home/b, /home/b",
    ", ?, /",
    "'', '', /"
  })
  void homeIsNeverRelativeToTheWorkingFolder(String variable, String property, String home) {
    assertThat(CacheLocation.home(variable, property)).isEqualTo(Path.of(home));
  }
}
