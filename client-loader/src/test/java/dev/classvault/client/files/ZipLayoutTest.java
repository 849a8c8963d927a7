package dev.classvault.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.release.Index;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Zips that need Zip64, written as sparse files of headers alone and read by the JDK. */
class ZipLayoutTest {
  @TempDir Path scratch;

  private Path write(List<Index.Row> rows) throws IOException {
    ZipLayout layout = new ZipLayout(new Index(Index.encode(rows, List.of(), List.of())));
    Path file = scratch.resolve("large.zip");
    byte[] header = new byte[256];
    try (FileChannel out =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      for (int part = 0; layout.start(part) < layout.length(); part++) {
        int length = layout.copyHeader(part, layout.start(part), header, 0, header.length);
        out.write(ByteBuffer.wrap(header, 0, length), layout.start(part));
      }
    }
    return file;
  }

  private static Index.Row row(String name, long size, int position) {
    return new Index.Row(name.getBytes(UTF_8), size, 0, 1_700_000_001_000L, position);
  }

  @Test
  void entriesPastFourGibibytesKeepTheirSizesAndPlaces() throws IOException {
    Path file = write(List.of(row("after", 3, 1), row("huge", 5L << 30, 0)));

    try (ZipFile zip = new ZipFile(file.toFile());
        FileSystem mounted = FileSystems.newFileSystem(file)) {
      assertThat(
              zip.stream()
                  .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getTime()))
          .containsExactly("huge 5368709120 1700000001000", "after 3 1700000001000");
      assertThat(zip.getInputStream(zip.getEntry("after")).readAllBytes()).hasSize(3);
      assertThat(Files.readAllBytes(mounted.getPath("after"))).hasSize(3);
    }
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(file))) {
      assertThat(in.getNextEntry().getSize()).isEqualTo(5L << 30);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 65_534, 65_535, 70_000})
  void everyEntryIsListed(int count) throws IOException {
    List<Index.Row> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(row("e" + (100_000 + i), 0, i));
    }

    try (ZipFile zip = new ZipFile(write(rows).toFile())) {
      assertThat(zip.size()).isEqualTo(count);
    }
  }
}
