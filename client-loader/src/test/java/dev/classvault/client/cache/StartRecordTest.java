package dev.classvault.client.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.fixture.ClientTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class StartRecordTest extends ClientTestBase {
  private static final List<String> OPTIONS = List.of("-Xmx1g", "--", "-Dname=Größe $a 'b' ");

  private StartRecord recordFor(String jar) {
    return new StartRecord(cache(), folder.resolve(jar).toFile());
  }

  @Test
  void readGivesTheLastWriteUntilItIsDeleted() {
    StartRecord record = recordFor("shop.jar");
    record.write(List.of("-Xmx2g"));
    record.write(OPTIONS);
    assertThat(record.read()).isEqualTo(OPTIONS);
    record.delete();
    assertThat(record.read()).isNull();
  }

  @Test
  void readForAnotherLauncherGivesNull() {
    recordFor("shop.jar.old").write(OPTIONS);
    assertThat(recordFor("shop.jar").read()).isNull();
  }

  @Test
  void readAfterAnyChangedByteOrTruncationGivesNull() throws IOException {
    StartRecord record = recordFor("shop.jar");
    record.write(OPTIONS);
    Path file = cache().file("start").toPath();
    byte[] sound = Files.readAllBytes(file);
    for (int at = 0; at < sound.length; at++) {
      byte[] changed = sound.clone();
      changed[at] ^= 1;
      Files.write(file, changed);
      assertThat(record.read()).as("byte %d changed", at).isNull();
      Files.write(file, Arrays.copyOf(sound, at));
      assertThat(record.read()).as("cut to %d bytes", at).isNull();
    }
  }
}
