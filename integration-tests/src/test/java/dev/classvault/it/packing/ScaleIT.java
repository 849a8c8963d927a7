package dev.classvault.it.packing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Ten times the usual size packs and launches in a small heap. */
@Tag("matrix")
class ScaleIT {
  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          var in = new java.util.zip.CheckedInputStream(Main.class.getResourceAsStream(args[0]), new java.util.zip.CRC32());
          System.out.println(in.transferTo(java.io.OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue());
        }
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path folder;

  private void assertPacksAndRuns(Path data, String resource) throws IOException {
    Path jar =
        new JarBuilder(folder)
            .main("Main")
            .manifest("Class-Path: " + folder.relativize(data))
            .sources(MAIN)
            .jar("app.jar");
    String plain = Programs.plain(vault, jar).args(resource).run().success();
    Duration limit = Duration.ofMinutes(10);

    Outcome outcome =
        Programs.classvault(vault, "try", jar.toString(), "--jvm-option=-Xmx512m", "--", resource)
            .jvmOptions("-Xmx512m")
            .timeout(limit)
            .run();

    assertThat(outcome.success()).isEqualTo(plain);
  }

  @Test
  void fourHundredThousandEntries() throws IOException {
    JarBuilder builder = new JarBuilder(folder);
    for (int i = 0; i < 400_000; i++) {
      builder.file(
          "com/example/generated/module%d/GeneratedResource%d.txt".formatted(i / 100, i),
          ("line " + i + "\n").repeat(40));
    }

    assertPacksAndRuns(
        builder.jar("data.jar"), "com/example/generated/module3999/GeneratedResource399999.txt");
  }

  @Test
  void oneResourceOfAGigabyte() throws IOException {
    Path jar = folder.resolve("data.jar");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      zip.putNextEntry(new ZipEntry("model.bin"));
      SplittableRandom random = new SplittableRandom(1);
      byte[] piece = new byte[1 << 20];
      for (int i = 0; i < 1024; i++) {
        random.nextBytes(piece);
        zip.write(piece);
      }
    }

    assertPacksAndRuns(jar, "model.bin");
  }
}
