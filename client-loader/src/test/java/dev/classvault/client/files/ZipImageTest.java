package dev.classvault.client.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.fixture.ClientTestBase;
import dev.classvault.client.fixture.TestRelease;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Properties of the images of random roots, each from a fixed seed. */
class ZipImageTest extends ClientTestBase {
  private static final List<String> NAMES =
      List.of("a", "Größe", "名前", "with space", "😀", "n".repeat(200));

  static IntStream seeds() {
    return IntStream.range(0, 12);
  }

  private static List<TestRelease.Entry> randomEntries(Random random, int count) {
    List<TestRelease.Entry> entries = new ArrayList<>();
    String parent = "";
    for (int i = 0; i < count; i++) {
      String name = parent + NAMES.get(random.nextInt(NAMES.size())) + i;
      boolean isFolder = random.nextInt(6) == 0;
      parent = isFolder ? name + "/" : parent;
      byte[] content = new byte[isFolder || random.nextInt(5) == 0 ? 0 : random.nextInt(1500)];
      random.nextBytes(content);
      entries.add(
          new TestRelease.Entry(
              isFolder ? parent : name, content, 1000L * random.nextInt(Integer.MAX_VALUE)));
    }
    Collections.shuffle(entries, random);
    return entries;
  }

  private ZipImage image() {
    return new ZipImage(launch().release.roots().get(0));
  }

  private static byte[] readWhole(ZipImage image) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(image.length())];
    image.newReader().read(0, bytes, 0, bytes.length);
    return bytes;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readGivesTheOriginalEntriesToEveryJdkReaderAndTheSameBytesInAnyPieces(int seed)
      throws IOException {
    Random random = new Random(seed);
    List<TestRelease.Entry> entries = randomEntries(random, 3 * seed);
    publisher.publish(entries, 200 + random.nextInt(2000));
    ZipImage image = image();
    byte[] whole = readWhole(image);
    assertJdkReads(Files.write(folder.resolve("image.zip"), whole), entries);

    JarImage.Reader reader = image.newReader();
    int position = 0;
    for (int read = 0; read < 300; read++) {
      // Half of the reads go on where the last one ended.
      position =
          position == whole.length || random.nextBoolean()
              ? random.nextInt(whole.length)
              : position;
      int length = random.nextInt(1 + Math.min(whole.length - position, 1 << random.nextInt(12)));
      byte[] expected = new byte[length + 6];
      System.arraycopy(whole, position, expected, 3, length);
      byte[] actual = new byte[expected.length];
      reader.read(position, actual, 3, length);
      assertThat(actual).as("%d bytes at %d", length, position).isEqualTo(expected);
      position += length;
    }
  }

  private static void assertJdkReads(Path file, List<TestRelease.Entry> entries)
      throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile());
        ZipInputStream stream = new ZipInputStream(Files.newInputStream(file));
        FileSystem mounted = FileSystems.newFileSystem(file)) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactlyElementsOf(entries.stream().map(TestRelease.Entry::name).toList());
      for (TestRelease.Entry entry : entries) {
        ZipEntry central = zip.getEntry(entry.name());
        ZipEntry local = stream.getNextEntry();
        assertThat(local.getName()).isEqualTo(entry.name());
        assertThat(List.of(central.getTime(), local.getTime())).containsOnly(entry.time());
        assertThat(central.getCrc()).isEqualTo(local.getCrc());
        assertThat(zip.getInputStream(central).readAllBytes()).isEqualTo(entry.content());
        // The stream also checks the CRC.
        assertThat(stream.readAllBytes()).isEqualTo(entry.content());
        if (!central.isDirectory()) {
          assertThat(Files.readAllBytes(mounted.getPath(entry.name()))).isEqualTo(entry.content());
        }
      }
      assertThat(stream.getNextEntry()).isNull();
    }
  }

  @Test
  void readOfTheFirstEntryAndTheDirectoryFetchesOneBlock() throws IOException {
    ZipImage image = image();
    servers.reset();
    JarImage.Reader reader = image.newReader();
    byte[] buffer = new byte[100];
    reader.read(image.length() - buffer.length, buffer, 0, buffer.length);
    assertThat(servers.requestedObjects()).isEmpty();
    reader.read(0, buffer, 0, buffer.length);
    assertThat(servers.requestedObjects()).containsExactly(first.blocks().get(0));
  }
}
