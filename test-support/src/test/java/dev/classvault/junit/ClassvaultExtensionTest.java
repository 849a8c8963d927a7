package dev.classvault.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassvaultExtensionTest {
  private final ClassvaultExtension vault = new ClassvaultExtension();

  @Test
  void endOfATestClosesTheRestAfterOneFails() {
    List<String> closed = new ArrayList<>();
    Closeable failing =
        () -> {
          throw new IOException("stuck");
        };
    vault.beforeEach(null);
    vault.<Closeable>closeLater(() -> closed.add("first"));
    vault.closeLater(failing);
    assertThatThrownBy(() -> vault.afterEach(null)).hasMessage("stuck");
    assertThat(closed).containsExactly("first");
  }

  @Test
  void commandRunsOnTheJavaHomeThatItIsGiven() {
    Path home = Path.of("other-jdk");
    ProcessBuilder process = vault.java("-version").javaHome(home).processBuilder();
    assertThat(process.command()).startsWith(home.resolve("bin/java").toString());
    assertThat(process.environment()).containsEntry("JAVA_HOME", home.toString());
  }
}
