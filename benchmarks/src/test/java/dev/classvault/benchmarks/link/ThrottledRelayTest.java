package dev.classvault.benchmarks.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.benchmarks.harness.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times here are lower bounds, which a slow machine cannot miss. */
class ThrottledRelayTest {
  private static final int SIZE = 500_000;

  @TempDir Path folder;

  @Test
  void download_onTwoConnections_sharesOneLinkAndArrivesWhole() throws Exception {
    byte[] content = new byte[SIZE];
    new Random(1).nextBytes(content);
    try (FileServer server = new FileServer(Files.write(folder.resolve("file"), content));
        ThrottledRelay relay =
            new ThrottledRelay(server.port(), Duration.ofMillis(10), 8 * 4 * SIZE)) {
      long start = System.nanoTime();
      FutureTask<Path> other = new FutureTask<>(() -> download(relay, "other"));
      new Thread(other).start();

      assertThat(download(relay, "one")).hasBinaryContent(content);
      assertThat(other.get()).hasBinaryContent(content);
      assertThat(Trial.secondsSince(start)).isGreaterThan(0.5);
      assertThat(relay.bytesDown()).isBetween(2L * SIZE, 2L * SIZE + 1000);
    }
  }

  @Test
  void download_ofOneByte_paysForConnectingAndForTheRequest() throws Exception {
    try (FileServer server = new FileServer(Files.write(folder.resolve("file"), new byte[1]));
        ThrottledRelay relay =
            new ThrottledRelay(server.port(), Duration.ofMillis(200), 1_000_000_000)) {
      FileServer.download(server.port(), folder.resolve("direct"));
      long start = System.nanoTime();

      assertThat(download(relay, "copy")).hasSize(1);
      assertThat(Trial.secondsSince(start)).isGreaterThan(0.4);
    }
  }

  private Path download(ThrottledRelay relay, String name) throws IOException {
    FileServer.download(relay.port(), folder.resolve(name));
    return folder.resolve(name);
  }
}
