package dev.classvault.tool.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  @TempDir Path folder;

  private Path library(String name, String classPath) throws IOException {
    return new Zip().manifest("Class-Path: " + classPath).type("lib/A").write(folder.resolve(name));
  }

  private static List<String> names(InputApplication application) {
    return application.classPath().stream().map(InputArchive::name).toList();
  }

  @Test
  void openFollowsClassPathDepthFirstInTheOrderOfTheJdk() throws IOException {
    Path app =
        Zip.app("Class-Path: lib/a.jar lib/with%20space+.jar conf/ lib/c.jar")
            .file("mark", "app.jar")
            .write(folder.resolve("app.jar"));
    for (String[] jar :
        new String[][] {
          {"a.jar", "c.jar ../app.jar"}, {"with space+.jar", ""}, {"c.jar", "a.jar"}
        }) {
      new Zip()
          .manifest("Class-Path: " + jar[1])
          .file("mark", jar[0])
          .write(folder.resolve("lib/" + jar[0]));
    }
    new Zip().file("mark", "conf").extract(folder.resolve("conf"));
    List<String> expected = new ArrayList<>();
    try (URLClassLoader jdk = new URLClassLoader(new URL[] {app.toUri().toURL()}, null)) {
      for (URL mark : Collections.list(jdk.getResources("mark"))) {
        try (InputStream in = mark.openStream()) {
          expected.add(new String(in.readAllBytes(), UTF_8));
        }
      }
    }

    try (InputApplication application =
        Applications.open(List.of(app, folder.resolve("conf")), null)) {
      assertThat(names(application)).hasSize(5).isEqualTo(expected);
      assertThat(application.warnings()).isEmpty();
    }
  }

  @Test
  void openWithMissingClassPathEntriesWarnsOnceForTheJar() throws IOException {
    Files.writeString(folder.resolve("parent.pom"), "<project/>");
    Path app =
        Zip.app("Class-Path: gone.jar lib/given.jar parent.pom lost.jar")
            .write(folder.resolve("app.jar"));

    try (InputApplication application =
        Applications.open(List.of(app, library("other/given.jar", "")), null)) {
      assertThat(names(application)).containsExactly("app.jar", "given.jar");
      assertThat(application.warnings())
          .satisfiesExactly(
              warning -> assertThat(warning).contains("parent.pom", "not a jar"),
              warning -> assertThat(warning).contains("app.jar lists gone.jar, lost.jar,"));
    }
  }

  @Test
  void openWithTheJarsOwnFolderOnItsClassPathLeavesThatFolderOut() throws IOException {
    Path app = Zip.app("Class-Path: . ../").write(folder.resolve("dist/app.jar"));

    try (InputApplication application = Applications.open(List.of(app), null)) {
      assertThat(names(application)).containsExactly("app.jar");
      assertThat(application.warnings())
          .hasSize(2)
          .allMatch(text -> text.contains("holds the jar itself"));
    }
  }

  @Test
  void openThroughALinkResolvesClassPathBesideTheRealJar() throws IOException {
    library("real/a.jar", "");
    Path app = Zip.app("Class-Path: a.jar").write(folder.resolve("real/app-1.0.jar"));
    Path link = Files.createSymbolicLink(folder.resolve("app.jar"), app);

    try (InputApplication application = Applications.open(List.of(link, app), null)) {
      assertThat(names(application)).containsExactly("app.jar", "a.jar");
    }
  }

  @Test
  void openWithAFolderOfJarsTakesEachJarByName() throws IOException {
    library("lib/b.jar", "");
    library("lib/a.jar", "");
    new Zip().file(".DS_Store", "").file("._a.jar", "").extract(folder.resolve("lib"));
    Path classes = new Zip().main("com/example/Main").extract(folder.resolve("classes"));

    try (InputApplication application =
        Applications.open(List.of(classes, folder.resolve("lib")), "com.example.Main")) {
      assertThat(names(application)).containsExactly("classes", "a.jar", "b.jar");
    }
  }

  @Test
  void openWithJarsAmongOtherFilesAsksWhatTheyAre() throws IOException {
    library("lib/a.jar", "");
    Files.writeString(folder.resolve("lib/README"), "");
    Path app = Zip.app().write(folder.resolve("app.jar"));

    assertThatThrownBy(() -> Applications.open(List.of(app, folder.resolve("lib")), null))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContainingAll("README", "lib/*.jar");
  }

  @Test
  void openWithADamagedJarOnTheClassPathFails() throws IOException {
    Files.writeString(folder.resolve("a.jar"), "<html>");
    Path app = Zip.app("Class-Path: a.jar").write(folder.resolve("app.jar"));

    assertThatThrownBy(() -> Applications.open(List.of(app), null))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining("a.jar is not a jar");
  }

  @Test
  void openWithALinkLoopInAFolderFails() throws IOException {
    Path classes = Zip.app().extract(folder.resolve("classes"));
    Files.createSymbolicLink(classes.resolve("com/loop"), classes);

    assertThatThrownBy(() -> Applications.open(List.of(classes), null))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining("cannot be listed");
  }
}
