package dev.classvault.it.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each way of reading a protected path gives what it gives on a real copy of that zip. */
class ProtectedReadsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir static Path scratch;
  private static Path jar;
  private static PackedApp app;

  @BeforeAll
  static void pack() throws IOException {
    Random random = new Random(11);
    JarBuilder builder = new JarBuilder(scratch).main(RandomReads.class.getName());
    for (Class<?> type : RandomReads.class.getNestMembers()) {
      String name = type.getName().replace('.', '/') + ".class";
      try (InputStream in = type.getResourceAsStream("/" + name)) {
        builder.file(name, in.readAllBytes());
      }
    }
    for (int i = 0; i < 80; i++) {
      byte[] content = new byte[i == 40 ? 1_200_000 : random.nextInt(1 << random.nextInt(18))];
      random.nextBytes(content);
      builder.file("d" + random.nextInt(5) + "/\u4e2d a+" + i, content);
    }
    jar = builder.jar("reads.jar");
    app = VAULT.pack(jar);
  }

  private static void assertReadsAlike(Command command, int seed) throws IOException {
    Path copy = VAULT.newFolder().resolve("copy.jar");
    assertThat(command.args(copy.toString(), Integer.toString(seed)).run().success().lines())
        .containsExactly("2100 compared");
    assertThat(entries(copy)).containsExactlyElementsOf(entries(jar));
  }

  private static List<String> entries(Path zip) throws IOException {
    List<String> entries = new ArrayList<>();
    try (ZipFile file = new ZipFile(zip.toFile())) {
      for (ZipEntry entry : Collections.list(file.entries())) {
        entries.add(
            entry.getName()
                + " "
                + entry.getTime()
                + " "
                + entry.getCrc()
                + " "
                + Arrays.hashCode(file.getInputStream(entry).readAllBytes()));
      }
    }
    return entries;
  }

  @Test
  void readsMatchOnAColdCacheAndAWarmOne() throws IOException {
    PackedApp cold = app.withColdCache();
    assertReadsAlike(cold.bareJar(), 100);
    assertReadsAlike(cold.script(), 200);
  }

  /** Java 17's recorder patches the same classes, and must go on seeing ordinary files. */
  @Test
  void readsMatchUnderAFlightRecording() throws IOException {
    Path recording = scratch.resolve("reads.jfr");
    assertReadsAlike(
        app.script()
            .jvmOptions(
                "-Xlog:jfr+startup=off",
                "-XX:StartFlightRecording:settings=none,+jdk.FileRead#enabled=true,filename="
                    + recording),
        300);
    assertThat(RecordingFile.readAllEvents(recording))
        .anyMatch(
            event ->
                event.hasField("path")
                    && String.valueOf(event.getString("path")).endsWith("copy.jar"));
  }

  @Test
  void damagedPatchesInTheCacheAreMadeAgain() throws IOException {
    PackedApp cold = app.withColdCache();
    assertReadsAlike(cold.script(), 400);
    Path patches;
    try (Stream<Path> files = Files.walk(cold.cache())) {
      patches =
          files
              .filter(file -> file.getFileName().toString().startsWith("hooks-"))
              .findFirst()
              .orElseThrow();
    }
    byte[] sound = Files.readAllBytes(patches);
    byte[] damaged = sound.clone();
    damaged[damaged.length / 2] ^= 1;
    Files.write(patches, damaged);
    assertReadsAlike(cold.script(), 500);
    assertThat(patches).hasBinaryContent(sound);
  }
}
