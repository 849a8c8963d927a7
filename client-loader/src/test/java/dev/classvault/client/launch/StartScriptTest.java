package dev.classvault.client.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.Classvault;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class StartScriptTest {
  @Test
  void firstOptionsAreThoseThatTheLauncherDecides() throws IOException {
    try (InputStream script = Classvault.class.getResourceAsStream("start.sh")) {
      assertThat(new String(script.readAllBytes(), UTF_8))
          .contains("cv_base='" + String.join("\n", JvmOptions.BASE.arguments(null)) + "'");
    }
  }
}
