package dev.classvault.it.packing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Packing;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.license.LicenseRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each shape of input prints the same, plain and protected. */
class InputShapesIT {
  /**
   * For each line of stdin, a class's package metadata or the content of every resource so named.
   */
  private static final String SHOW =
      """
      package com.example;
      import java.nio.charset.StandardCharsets;
      import java.nio.file.*;
      import java.util.*;
      public class Show {
        public static void main(String[] args) throws Exception {
          var out = new java.io.PrintStream(System.out, true, StandardCharsets.UTF_8);
          for (String name : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\\n")) {
            if (name.startsWith("class ")) {
              try {
                Class<?> type = Class.forName(name.substring(6));
                out.println(type.getConstructor().newInstance() + " " + type.getPackage().getImplementationVersion() + " " + type.getPackage().isSealed());
              } catch (ClassNotFoundException | SecurityException e) {
                out.println(e.getClass().getSimpleName());
              }
              continue;
            }
            for (var url : Collections.list(Show.class.getClassLoader().getResources(name))) {
              out.println(name + "=" + new String(url.openStream().readAllBytes(), StandardCharsets.UTF_8));
            }
          }
        }
      }
      """;

  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  private static final AtomicInteger APPS = new AtomicInteger();

  @TempDir Path folder;

  private JarBuilder show() throws IOException {
    return new JarBuilder(folder).main("com.example.Show").sources(SHOW);
  }

  private static String named(String packageName, String name, String text) {
    return "package %s; public class %s { public String toString() { return \"%s\"; } }"
        .formatted(packageName, name, text);
  }

  private static Packing newApp() {
    return VAULT.app("app" + APPS.incrementAndGet());
  }

  private static String showBothWays(Packing packing, Path jar, String... names)
      throws IOException {
    return showBothWays(packing, new Path[] {jar}, names);
  }

  private static String showBothWays(Packing packing, Path[] inputs, String... names)
      throws IOException {
    String asked = String.join("\n", names);
    String plain = Programs.plain(VAULT, inputs[0]).stdin(asked).run().success();
    assertThat(packing.pack(inputs).script().stdin(asked).run().success()).isEqualTo(plain);
    return plain;
  }

  @Test
  void bootJarRunsWithoutBootsLauncher() throws IOException {
    String launcher = "org/springframework/boot/loader/launch/JarLauncher.class";
    Path jar =
        new JarBuilder(folder)
            .main("org.springframework.boot.loader.launch.JarLauncher")
            .manifest("Start-Class: com.example.Show")
            .file(launcher, "launcher")
            .sourcesUnder("BOOT-INF/classes/", SHOW)
            .file("BOOT-INF/classes/own", "own")
            .jar("app.jar");

    assertThat(newApp().pack(jar).script().stdin(launcher + "\nown").run().success())
        .isEqualToIgnoringNewLines("own=own");
  }

  @Test
  void jarWithAScriptInFrontADuplicateAndNoFolderEntriesRuns() throws IOException {
    Path jar =
        show()
            .withoutFolderEntries()
            .file("d/twin-1", "first")
            .file("d/twin-2", "second")
            .jar("app.jar");
    String zip = Files.readString(jar, ISO_8859_1).replace("twin-2", "twin-1");
    Files.writeString(jar, "#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n" + zip, ISO_8859_1);

    assertThat(showBothWays(newApp(), jar, "d/twin-1")).isEqualTo("d/twin-1=second\n");
  }

  @Test
  void zip64JarWithOver65535EntriesRuns() throws IOException {
    JarBuilder builder = show();
    IntStream.range(0, 66_000).forEach(i -> builder.file("r/" + i, "v" + i));

    assertThat(showBothWays(newApp(), builder.jar("app.jar"), "r/0", "r/65999"))
        .isEqualTo("r/0=v0\nr/65999=v65999\n");
  }

  @Test
  void jarWithAWrappedMainClassAndANestedJarAsAResourceRuns() throws IOException {
    String longName = "Main" + "OfTheApplication".repeat(6);
    Path jar =
        new JarBuilder(folder)
            .manifest(
                "Main-Class: com.example." + longName.substring(0, 40),
                " " + longName.substring(40))
            .sources(SHOW, "package com.example; public class " + longName + " extends Show {}")
            .file(
                "lib/inner.jar",
                Files.readAllBytes(
                    new JarBuilder(folder).file("inner.txt", "hidden").jar("inner.jar")))
            .jar("app.jar");

    assertThat(showBothWays(newApp(), jar, "inner.txt", "lib/inner.jar"))
        .startsWith("lib/inner.jar=PK");
  }

  @Test
  void oddNamesPackedUnderAnotherCharsetAreFound() throws IOException {
    Path jar =
        show()
            .sources(named("a.classes", "B", "b"))
            .file("数据/说 明.txt", "中文")
            .file("ns:Foo", "colon")
            .file("../up", "dots")
            .jar("app.jar");
    Programs.classvault(VAULT, "pack", jar.toString(), "--app", "gbk")
        .jvmOptions("-Dfile.encoding=GBK")
        .run()
        .success();
    LauncherLayout launcher = VAULT.publisher().launcher("gbk", folder.resolve("out"));
    VAULT
        .publisher()
        .issue(LicenseRequest.of("gbk", "Example Ltd", VAULT.serverUrl()), launcher.license());

    Outcome outcome =
        VAULT
            .command(launcher.script())
            .env("CLASSVAULT_CACHE", folder.resolve("cache").toString())
            .stdin("数据/说 明.txt\nns:Foo\nclass a.classes.B")
            .run();

    assertThat(outcome.success()).isEqualTo("数据/说 明.txt=中文\nns:Foo=colon\nb null false\n");
    assertThat(VAULT.store().resolveSibling("up")).doesNotExist();
  }

  @Test
  void multiReleaseJarGivesTheVariantsOfTheRunningJava() throws IOException {
    Path jar =
        show()
            .manifest("Multi-Release: true")
            .sources(named("v", "A", "base"))
            .sourcesUnder(
                "META-INF/versions/11/", named("v", "A", "11"), named("only", "B", "only 11"))
            .sourcesUnder("META-INF/versions/21/", named("v", "A", "21"))
            .sourcesUnder("META-INF/versions/99/", named("v", "A", "99"), named("later", "C", "99"))
            .file("META-INF/versions/stray.txt", "stray")
            .file("note", "base")
            .file("META-INF/versions/11/note", "11")
            .jar("app.jar");

    assertThat(
            showBothWays(
                newApp(), jar, "class v.A", "class only.B", "class later.C", "note", "stray.txt"))
        .matches("(11|21) null false\nonly 11 null false\nClassNotFoundException\nnote=11\n");
  }

  @Test
  void thinJarKeepsOrderVersionsAndSealingWithSomeLibrariesPublic() throws IOException {
    new JarBuilder(folder)
        .manifest("Implementation-Version: 2", "Sealed: true")
        .sources(named("com.example.core", "A", "ours"))
        .file("who", "ours")
        .jar("lib/ours.jar");
    new JarBuilder(folder)
        .manifest("Implementation-Version: 3")
        .sources(named("org.lib", "B", "theirs"))
        .file("who", "theirs")
        .jar("lib/theirs.jar");
    new JarBuilder(folder)
        .sources(named("com.example.core", "Intruder", ""))
        .file("who", "resources")
        .folder("resources");
    Path jar =
        show()
            .manifest("Class-Path: lib/theirs.jar resources/ lib/ours.jar")
            .file("who", "app")
            .jar("app.jar");

    assertThat(
            showBothWays(
                newApp().protect("com.example"),
                new Path[] {jar, folder.resolve("resources")},
                "who",
                "class com.example.core.A",
                "class org.lib.B",
                "class com.example.core.Intruder"))
        .isEqualTo(
            "who=app\nwho=theirs\nwho=resources\nwho=ours\nours 2 true\ntheirs 3 false\nSecurityException\n");
  }

  @Test
  void folderOfClassesAndAJarRunWithANamedMainClass() throws IOException {
    Path classes = show().file("who", "folder").folder("classes");
    Path library = new JarBuilder(folder).file("who", "jar").jar("lib.jar");

    assertThat(
            newApp()
                .main("com.example.Show")
                .pack(classes, library)
                .bareJar()
                .stdin("who")
                .run()
                .success())
        .isEqualTo("who=folder\nwho=jar\n");
  }

  @Test
  void instanceMainRunsExactlyWhereJavaRunsIt() throws IOException {
    Path jar =
        new JarBuilder(folder)
            .main("Modern")
            .sources("class Modern { void main() { System.out.println(\"ran\"); } }")
            .jar("app.jar");

    Outcome outcome = newApp().pack(jar).script().run();

    if (Programs.plain(VAULT, jar).run().exitCode() == 0) {
      assertThat(outcome.success()).isEqualTo("ran\n");
    } else {
      assertThat(outcome.exitCode()).isEqualTo(Failure.SET_UP);
      assertThat(outcome.stderr()).contains("Java 25");
    }
  }
}
