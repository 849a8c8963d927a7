package dev.classvault.tool.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootArchiveTest {
  @TempDir Path folder;

  private static byte[] library() throws IOException {
    return new Zip().manifest("Class-Path: ignored.jar").type("lib/A").bytes();
  }

  private Zip app() throws IOException {
    return Zip.boot("JarLauncher", "BOOT-INF/")
        .file(
            "META-INF/services/java.nio.file.spi.FileSystemProvider",
            "org.springframework.boot.loader.nio.file.NestedFileSystemProvider")
        .file("META-INF/build-info.properties", "")
        .file("BOOT-INF/lib/z.jar", library())
        .file("BOOT-INF/lib/a.jar", library());
  }

  @Test
  void openPutsTheOuterArchiveFirstThenKeepsTheOrderOfEntries() throws IOException {
    Path jar =
        app()
            .file("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/a.jar\"\n")
            .write(folder.resolve("app.jar"));

    try (InputApplication application = Applications.open(List.of(jar), null)) {
      List<InputArchive> roots = application.classPath();
      assertThat(application.mainClass()).isEqualTo("com.example.Main");
      assertThat(roots)
          .extracting(InputArchive::name)
          .containsExactly("app.jar", "classes", "z.jar", "a.jar");
      assertThat(roots.get(0).entries())
          .containsOnlyKeys("META-INF/MANIFEST.MF", "META-INF/build-info.properties");
      assertThat(roots.get(1).entries()).containsOnlyKeys("com/example/Main.class");
      assertThat(roots.get(1).attribute("Implementation-Version")).isEqualTo("7");
      assertThat(roots).extracting(application::isOwn).containsExactly(true, true, false, false);
      assertThat(application.warnings()).isEmpty();
    }
  }

  @Test
  void openWithAScriptInFrontReadsTheNestedJars() throws IOException {
    Path jar = Files.writeString(folder.resolve("app.jar"), "#!/bin/sh\nexec java -jar \"$0\"\n");
    Files.write(jar, app().bytes(), StandardOpenOption.APPEND);

    try (InputApplication application = Applications.open(List.of(jar), null)) {
      assertThat(application.classPath().get(2).entries().get("lib/A.class").bytes())
          .startsWith(0xCA, 0xFE);
    }
  }

  @Test
  void openWithAnExtractedArchiveFollowsItsIndex() throws IOException {
    Path extracted =
        app()
            .file("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/z.jar\"\n- \"BOOT-INF/lib/a.jar\"\n")
            .extract(folder.resolve("app"));

    try (InputApplication application = Applications.open(List.of(extracted), null)) {
      assertThat(application.classPath())
          .extracting(InputArchive::name)
          .containsExactly("app", "classes", "z.jar", "a.jar");
    }
  }

  @Test
  void openAfterARebuildReadsTheNewJar() throws IOException {
    Path jar = app().write(folder.resolve("app.jar"));
    Applications.open(List.of(jar), null).close();
    app().file("BOOT-INF/lib/new.jar", library()).write(jar);

    try (InputApplication application = Applications.open(List.of(jar), null)) {
      assertThat(application.classPath().get(4).entries().get("lib/A.class").bytes())
          .startsWith(0xCA, 0xFE);
    }
  }

  @Test
  void openWithADamagedNestedJarNamesIt() throws IOException {
    Path jar =
        app()
            .file("BOOT-INF/lib/cut.jar", Arrays.copyOf(library(), 100))
            .write(folder.resolve("app.jar"));

    assertThatThrownBy(() -> Applications.open(List.of(jar), null))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining("app.jar!/BOOT-INF/lib/cut.jar is not a jar");
  }
}
