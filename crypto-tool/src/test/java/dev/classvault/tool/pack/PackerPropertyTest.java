package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PackerPropertyTest {
  @Provide
  Arbitrary<Map<String, Integer>> sizesByName() {
    Arbitrary<String> names =
        Arbitraries.of(
                "a",
                "b",
                "/",
                "..",
                ".class",
                " ",
                "é",
                "类",
                "\uFB01",
                "\uD83D\uDE00",
                "\\",
                "!",
                ":")
            .list()
            .ofMinSize(1)
            .ofMaxSize(6)
            .map(parts -> String.join("", parts))
            .filter(name -> !name.endsWith("/"));
    Arbitrary<Integer> sizes =
        Arbitraries.oneOf(
            Arbitraries.integers().between(0, 40_000),
            Arbitraries.integers().between(0, 200_000),
            Arbitraries.of(0, 0, 1, Span.PIECE_BYTES, Span.PIECE_BYTES + 1));
    return Arbitraries.maps(names, sizes).ofMaxSize(25);
  }

  @Property(tries = 25, seed = "1")
  void packThenReadGivesBackEveryByte(@ForAll("sizesByName") Map<String, Integer> sizes)
      throws IOException {
    Map<String, byte[]> given = new LinkedHashMap<>();
    sizes.forEach((name, size) -> given.put(name, Zip.noise(name.hashCode(), size)));
    Zip zip = Zip.app();
    given.forEach(zip::file);
    MemoryTarget target = new MemoryTarget();
    Path jar = Files.createTempFile("property", ".jar");
    Root root;
    try {
      root = target.pack(zip.write(jar)).manifest().roots().get(0);
    } finally {
      Files.delete(jar);
    }

    Map<String, byte[]> read = target.files(root);
    Index index = target.index(root);
    assertThat(read.keySet().stream().skip(2)).containsExactlyElementsOf(given.keySet());
    assertThat(index.blocks()).allMatch(block -> block.plainLength() > 0);
    given.forEach(
        (name, bytes) -> {
          int row = index.find(name.getBytes(UTF_8));
          assertThat(read.get(name)).isEqualTo(bytes);
          assertThat(index.time(row)).isEqualTo(Zip.TIME);
          if (name.endsWith(".class") && bytes.length > 0) {
            assertThat(index.blockAt(index.offset(row)))
                .isEqualTo(index.blockAt(index.offset(row) + bytes.length - 1));
          }
          for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            assertThat(index.find(name.substring(0, slash + 1).getBytes(UTF_8))).isNotNegative();
          }
        });
  }
}
