package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;

class EntryTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private PackedRelease pack(String... entries) throws IOException {
    Path tools =
        new Zip()
            .file(
                "org/tools/Migrate.class",
                Zip.mainClass("org/tools/Migrate", Opcodes.V21, Zip.PUBLIC_STATIC))
            .type("org/tools/Plain")
            .write(folder.resolve("lib/tools.jar"));
    return target.pack(
        PackRequest.builder()
            .entries(List.of(entries), "shop")
            .protect(List.of("com.example"))
            .build(List.of(Zip.app().write(folder.resolve("app.jar")), tools)));
  }

  @Test
  void entryIsProtectedCountsForTheJavaAndIsNamedInTheCatalog() throws IOException {
    PackedRelease packed = pack("migrate = org/tools/Migrate");

    assertThat(packed.manifest().program().entries())
        .isEqualTo(Map.of("migrate", "org.tools.Migrate"));
    assertThat(packed.manifest().minimumJava()).isEqualTo(21);
    assertThat(packed.manifest().format()).isEqualTo(2);
    assertThat(packed.result().rows()).noneMatch(PackResult.Row::isPublic);
    assertThat(Catalog.open(packed.catalog(), target.get(packed.catalog())).entries())
        .containsExactly("migrate");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop",
        "SHOP",
        "shop.jar",
        "Shop.license",
        "shop.bundle",
        "shop.cmd",
        "a",
        "A",
        "a.cmd",
        "lib",
        "app.jar",
        "nul"
      })
  void nameThatClashesIsRefused(String name) {
    assertThatThrownBy(() -> pack("a=org.tools.Migrate", name + "=org.tools.Migrate"))
        .hasMessageContaining("would clash");
  }

  @ParameterizedTest
  @CsvSource({
    "a, names no class, Usage",
    "../a=B, not a valid entry name, Usage",
    "a=B, none of the inputs, BadData",
    "a=org.tools.Plain, no main method, BadData"
  })
  void badEntryNamesItsCause(String entry, String message, String type)
      throws ClassNotFoundException {
    assertThatThrownBy(() -> pack(entry))
        .isInstanceOf(Class.forName(Failure.class.getName() + "$" + type))
        .hasMessageContaining(message);
    assertThat(target.objects).isEmpty();
  }

  @Test
  void libraryKeepsAMainClassIfItHasOne() throws IOException {
    PackRequest.Builder library = PackRequest.builder().library(true);
    List<Path> app = List.of(Zip.app().write(folder.resolve("app.jar")));
    List<Path> plain =
        List.of(new Zip().manifest("Main-Class: Gone").type("a/A").write(folder.resolve("a.jar")));

    ReleaseManifest both = target.pack(library.build(app)).manifest();

    assertThat(both.library()).isTrue();
    assertThat(both.mainClass()).isEqualTo("com.example.Main");
    assertThat(both.format()).isEqualTo(1);
    assertThat(target.pack(app.get(0)).manifest().library()).isFalse();
    assertThat(target.pack(library.build(plain)).manifest().mainClass()).isEmpty();
    assertThatThrownBy(() -> target.pack(library.jvmOptions(List.of("-Da=b")).build(plain)))
        .hasMessageContaining("never launched");
  }
}
