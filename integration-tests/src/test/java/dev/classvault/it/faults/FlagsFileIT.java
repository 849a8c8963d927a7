package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The JVM lists the options of a {@code -XX:Flags} file without their prefix. */
class FlagsFileIT extends Scenario {
  @Test
  void heapDumpThatAFlagsFileAsksForIsTurnedOff() throws IOException {
    publish(1);
    Path flags =
        Files.writeString(vault.newFolder().resolve("flags"), "+HeapDumpOnOutOfMemoryError\n");

    Outcome outcome = customer().script().jvmOptions("-XX:Flags=" + flags).run();

    assertThat(outcome.success()).isEqualTo(Sample.output(1));
    assertThat(outcome.stderr()).contains("-XX:+HeapDumpOnOutOfMemoryError is off");
  }
}
