package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Limits;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
  private static final int CRC = 16;
  private static final int COMPRESSED_SIZE = 20;
  private static final int SIZE = 24;

  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private void assertRefused(byte[] jar, String message) throws IOException {
    Path file = Files.write(folder.resolve("app.jar"), jar);
    assertThatThrownBy(() -> target.pack(file))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining(message)
        .hasMessageContaining("app.jar");
    assertThat(target.objects).isEmpty();
  }

  /** Sets a field in the central directory record of every entry with this name prefix. */
  private static byte[] patched(Zip zip, String name, int field, int value) throws IOException {
    byte[] bytes = zip.bytes();
    Matcher records =
        Pattern.compile("(?s)PK\u0001\u0002.{42}" + name).matcher(new String(bytes, ISO_8859_1));
    while (records.find()) {
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(records.start() + field, value);
    }
    return bytes;
  }

  private static Zip withData() {
    return Zip.app()
        .file("early.bin", Zip.noise(1, 1 << 20))
        .file("z.txt", "0123456789".repeat(100));
  }

  @Test
  void packOfWhatIsNoWholeJarWritesNothing() throws IOException {
    assertRefused(new byte[0], "is not a jar");
    assertRefused("<html>".getBytes(UTF_8), "is not a jar");
    assertRefused(Arrays.copyOf(withData().bytes(), 500_000), "cut short");
    assertRefused(Zip.app().file("META-INF/MANIFEST.MF", "no colon\n").bytes(), "manifest of");
  }

  @Test
  void packWithOneBadEntryAtTheEndWritesNothing() throws IOException {
    assertRefused(patched(withData(), "z.txt", CRC, 1), "does not match its checksum");
    assertRefused(patched(withData(), "z.txt", SIZE, 999), "longer than its stated size");
    assertRefused(patched(withData(), "z.txt", SIZE, 0), "longer than its stated size");
    assertRefused(patched(withData(), "z.txt", SIZE, 1 << 30), "shorter than its stated size");
    assertRefused(patched(withData(), "z.txt", COMPRESSED_SIZE, 3), "cannot be read");
  }

  @Test
  void packWithABadEntryInANestedJarWritesNothing() throws IOException {
    for (int[] patch : new int[][] {{CRC, 1}, {SIZE, 999}, {SIZE, 1001}}) {
      byte[] library = patched(withData(), "z.txt", patch[0], patch[1]);
      assertRefused(
          Zip.boot("JarLauncher", "BOOT-INF/").file("BOOT-INF/lib/a.jar", library).bytes(),
          "z.txt in ");
    }
  }

  @Test
  void packOfABombIsRefusedByItsStatedSizes() throws IOException {
    Zip many = withData();
    IntStream.range(0, 40).forEach(i -> many.file("bomb" + i, "0"));

    assertRefused(patched(many, "bomb", SIZE, Integer.MAX_VALUE), "more than 64 GiB");
    assertRefused(patched(many, "bomb", COMPRESSED_SIZE, 1 << 20), "entries overlap");
    assertRefused(
        patched(Zip.app().type("Huge"), "Huge", SIZE, Limits.BLOCK_BYTES + 1),
        "larger than 16 MiB");
  }

  @Test
  void packOfAJarThatIsRebuiltMeanwhileWritesNothing() throws IOException {
    Path jar = withData().write(folder.resolve("app.jar"));
    PackRequest.Progress touch = (done, total) -> jar.toFile().setLastModified(1000);

    assertThatThrownBy(() -> target.pack(PackRequest.builder().progress(touch).build(List.of(jar))))
        .hasMessageContaining("app.jar changed");
    assertThat(target.objects).isEmpty();
  }

  @Test
  void packWithEndlesslyDeepFoldersIsRefused() throws IOException {
    assertRefused(Zip.app().file("a/".repeat(30_000) + "b", "").bytes(), "limit for one index");
  }

  @Test
  void packOfAJarWithItsOwnNestedJarLauncherIsAccepted() throws IOException {
    Zip zip =
        Zip.app()
            .type("com/example/Boot", "getCodeSource", "java/net/URLClassLoader")
            .file("lib/a.jar", withData().bytes());

    assertThat(target.pack(zip.write(folder.resolve("app.jar"))).result().warnings()).isEmpty();
  }
}
