package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RootPathTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private Path library(String path, String classPath) throws IOException {
    return new Zip().manifest("Class-Path: " + classPath).type("lib/A").write(folder.resolve(path));
  }

  private static List<String> paths(PackedRelease packed) {
    return packed.manifest().roots().stream().map(Root::path).toList();
  }

  @Test
  void linkedJarsLieWhereTheirLinksLead() throws IOException {
    Path app =
        Zip.app("Class-Path: ./lib/a%20b.jar ../shared/c.jar " + library("far/e.jar", "").toUri())
            .write(folder.resolve("dist/app.jar"));
    library("dist/lib/a b.jar", "../d.jar");
    library("dist/d.jar", "");
    library("shared/c.jar", "");

    assertThat(paths(target.pack(app)))
        .containsExactly("", "lib/a b.jar", "", "../shared/c.jar", "");
  }

  @Test
  void otherInputsKeepTheirPlaceOnlyBelowTheFirst() throws IOException {
    library("far/lib/linked.jar", "");

    PackedRelease packed =
        target.pack(
            Zip.app().write(folder.resolve("dist/app.jar")),
            library("dist/ext/a.jar", ""),
            library("far/b.jar", "lib/linked.jar"),
            new Zip().file("a", "").extract(folder.resolve("dist/build/classes")),
            new Zip().file("a", "").extract(folder.resolve("conf")));

    assertThat(paths(packed))
        .containsExactly("", "ext/a.jar", "", "lib/linked.jar", "build/classes.jar", "conf.jar");
  }

  @Test
  void rootWithTheMainClassLiesInTheFolderItself() throws IOException {
    List<Path> inputs =
        List.of(library("a.jar", ""), Zip.app().write(folder.resolve("lib/app.jar")));

    assertThat(
            paths(target.pack(PackRequest.builder().mainClass("com.example.Main").build(inputs))))
        .containsExactly("", "");
  }

  @Test
  void pathsDifferInMoreThanCaseAndALinkedJarKeepsItsOwn() throws IOException {
    library("dist/lib.jar", "");

    PackedRelease packed =
        target.pack(
            Zip.app().write(folder.resolve("dist/app.jar")),
            library("x/APP.jar", ""),
            library("y/lib.jar", ""),
            library("z/lib.jar", ""),
            library("z/lib-2.jar", ""),
            library("dist/last.jar", "lib.jar"));

    assertThat(paths(packed))
        .containsExactly("", "APP-2.jar", "lib-3.jar", "lib-4.jar", "", "", "");
  }

  @Test
  void bootArchiveGivesTheSamePathsWholeOrExtracted() throws IOException {
    Zip boot =
        Zip.boot("JarLauncher", "BOOT-INF/")
            .file("BOOT-INF/lib/a.jar", new Zip().type("lib/A").bytes());

    assertThat(paths(target.pack(boot.write(folder.resolve("shop-1.0.jar")))))
        .containsExactly("", "shop-1.0-classes.jar", "BOOT-INF/lib/a.jar");
    assertThat(paths(target.pack(boot.extract(folder.resolve("shop-1.0")))))
        .containsExactly("shop-1.0.jar", "shop-1.0-classes.jar", "BOOT-INF/lib/a.jar");
  }
}
