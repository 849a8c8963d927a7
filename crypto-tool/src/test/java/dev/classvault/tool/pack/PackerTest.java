package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.PackageInfo;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackerTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private Path jar(Zip zip) throws IOException {
    return zip.write(folder.resolve("app.jar"));
  }

  private static Zip manyClasses() {
    Zip zip = Zip.app();
    for (int i = 0; i < 1000; i++) {
      zip.file("com/example/C" + i + ".class", Zip.noise(i, 500 + i * 37 % 6000));
    }
    return zip;
  }

  private List<Ref> blocks(PackedRelease packed) {
    return target.index(packed.manifest().roots().get(0)).blocks();
  }

  private List<Hash> blockHashes(PackedRelease packed) {
    return blocks(packed).stream().map(Ref::hash).toList();
  }

  @Test
  void packCutsBlocksOfAbout128KiB() throws IOException {
    List<Ref> blocks = blocks(target.pack(jar(manyClasses())));

    assertThat(blocks)
        .allSatisfy(block -> assertThat(block.plainLength()).isBetween(32 << 10, 256 << 10));
    assertThat(blocks.stream().mapToInt(Ref::plainLength).average().orElseThrow())
        .isBetween(100e3, 170e3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"C0", "C500", "C77", "Added"})
  void packAfterOneClassChangedSealsOneBlock(String name) throws IOException {
    List<Hash> before = blockHashes(target.pack(jar(manyClasses())));
    target.puts.set(0);

    PackedRelease after =
        target.pack(jar(manyClasses().file("com/example/" + name + ".class", Zip.noise(-1, 3000))));

    assertThat(blockHashes(after)).filteredOn(hash -> !before.contains(hash)).hasSize(1);
    assertThat(target.puts).as("the block, the index, the name table and the catalog").hasValue(4);
    assertThat(after.result().bytesNew()).isBetween(1L, after.result().bytesStored() / 10);
  }

  @Test
  void packOfAnUnchangedJarTakesItsRootWithoutSealingItsIndex() throws IOException {
    PackedRelease first = target.pack(jar(manyClasses()));
    target.puts.set(0);

    PackedRelease second = target.pack(jar(manyClasses()));

    assertThat(second.manifest().encode()).isEqualTo(first.manifest().encode());
    assertThat(second.catalog()).isEqualTo(first.catalog());
    assertThat(second.result().bytesStored()).isEqualTo(first.result().bytesStored());
    assertThat(target.puts).as("the name table and the catalog").hasValue(2);
  }

  @Test
  void packOfALibraryNeedsNoMainClass() throws IOException {
    List<Path> inputs = List.of(jar(new Zip().type("sdk/Client")));

    PackedRelease packed = target.pack(PackRequest.builder().library(true).build(inputs));

    assertThat(packed.manifest().mainClass()).isEmpty();
    assertThat(packed.manifest().minimumJava()).isEqualTo(17);
    assertThatThrownBy(() -> target.pack(PackRequest.builder().build(inputs)))
        .hasMessageContaining("--library");
  }

  @Test
  void packWhenAnEarlierBlockIsGoneWritesItAgain() throws IOException {
    Hash lost = blockHashes(target.pack(jar(manyClasses()))).get(3);
    int length = target.objects.remove(lost).length;

    assertThat(target.pack(jar(manyClasses())).result().bytesNew()).isEqualTo(length);
    assertThat(target.objects).containsKey(lost);
  }

  @Test
  void packWithADamagedEarlierIndexFailsOnlyIfItWouldShareIt() throws IOException {
    target.get(target.pack(jar(Zip.app())).manifest().roots().get(0).index().hash())[9] ^= 1;

    assertThatThrownBy(() -> target.pack(jar(Zip.app()))).hasMessageContaining("was altered");
    assertThat(blocks(target.pack(jar(Zip.app().file("more", "text"))))).hasSize(1);
  }

  @Test
  void packStreamsALargeResourceAndDeflatesOnlyWhatShrinks() throws IOException {
    byte[] bytes = Arrays.copyOf(Zip.noise(1, Span.PIECE_BYTES), 2 * Span.PIECE_BYTES);

    PackedRelease packed = target.pack(jar(Zip.app().file("z.bin", bytes)));

    assertThat(target.files(packed.manifest().roots().get(0)).get("z.bin")).isEqualTo(bytes);
    assertThat(blocks(packed).get(1).sealedLength())
        .isBetween(Span.PIECE_BYTES, Span.PIECE_BYTES + 200);
    assertThat(blocks(packed).get(2).sealedLength()).isLessThan(5000);
  }

  @Test
  void packListsEveryVariantOfAClassUnderItsName() throws IOException {
    Zip zip =
        manyClasses()
            .manifest("Main-Class: com.example.Main", "Multi-Release: true")
            .file("META-INF/versions/21/com/example/C900.class", "variant");

    PackedRelease packed = target.pack(jar(zip));

    Root root = packed.manifest().roots().get(0);
    Index index = target.index(root);
    Catalog catalog = Catalog.open(packed.catalog(), target.get(packed.catalog()));
    NameTable table =
        NameTable.open(catalog.nameTables().get(0), target.get(catalog.nameTables().get(0)));
    int base = index.blockAt(index.offset(index.find("com/example/C900.class".getBytes(UTF_8))));
    assertThat(root.multiRelease()).isTrue();
    assertThat(catalog.objects()).containsExactly(root.index().hash());
    assertThat(table.blocks()).isEqualTo(blockHashes(packed));
    assertThat(
            table.find(
                NameTable.hasher(catalog.salt()).applyAsLong("com.example.C900".getBytes(UTF_8))))
        .containsExactly(table.blocks().get(base), table.blocks().get(0));
  }

  @Test
  void packLaysAPackagesSectionOverTheMainAttributes() throws IOException {
    Zip zip =
        Zip.app(
            "Implementation-Title: shop",
            "Implementation-Version: 1",
            "Sealed: true",
            "",
            "Name: com/example/",
            "Implementation-Version: 2",
            "Sealed: false");

    Index index = target.index(target.pack(jar(zip)).manifest().roots().get(0));

    assertThat(index.packageInfo("com.example"))
        .isEqualTo(new PackageInfo("com.example", null, null, null, "shop", "2", null, false));
    assertThat(index.packageInfo("other"))
        .isEqualTo(new PackageInfo("", null, null, null, "shop", "1", null, true));
  }

  @Test
  void packWithDuplicateNamesKeepsTheEntryThatTheJdkLoads() throws IOException {
    String zip =
        new String(
            Zip.app().file("twin-1", "first").file("twin-2", "second one").bytes(), ISO_8859_1);
    Path jar =
        Files.writeString(folder.resolve("app.jar"), zip.replace("twin-2", "twin-1"), ISO_8859_1);

    try (URLClassLoader jdk = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      assertThat(target.files(target.pack(jar).manifest().roots().get(0)).get("twin-1"))
          .isEqualTo(jdk.getResourceAsStream("twin-1").readAllBytes());
    }
  }

  @Test
  void packOfAFolderKeepsBytesAndTimes() throws IOException {
    Path classes = Zip.app().file("data/a.txt", "text").extract(folder.resolve("classes"));
    Files.setLastModifiedTime(classes.resolve("data/a.txt"), FileTime.fromMillis(1234_000));

    Root root = target.pack(classes).manifest().roots().get(0);

    Index index = target.index(root);
    assertThat(target.files(root).get("data/a.txt")).asString(UTF_8).isEqualTo("text");
    assertThat(index.time(index.find("data/a.txt".getBytes(UTF_8)))).isEqualTo(1234_000);
  }

  @Test
  void packReportsProgressUpToTheTotal() throws IOException {
    List<Double> shares = new ArrayList<>();

    target.pack(
        PackRequest.builder()
            .progress((done, total) -> shares.add((double) done / total))
            .build(List.of(jar(manyClasses()))));

    assertThat(shares).hasSizeGreaterThan(10).isSorted().endsWith(1.0);
  }
}
