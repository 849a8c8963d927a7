package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProtectionTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private static List<String> publicNames(PackedRelease packed) {
    return packed.manifest().allRoots().stream()
        .filter(root -> root.publicHash() != null)
        .map(Root::name)
        .toList();
  }

  @Test
  void packWithProtectLeavesOnlyUnrelatedLibrariesPublic() throws IOException {
    Path[] inputs = {
      Zip.app().write(folder.resolve("app.jar")),
      new Zip().type("org/acme/deep/A").write(folder.resolve("ours.jar")),
      new Zip().type("META-INF/versions/21/org/acme/B").write(folder.resolve("versioned.jar")),
      new Zip().type("shaded/org/acme/C").write(folder.resolve("shaded.jar")),
      new Zip().type("org/acmeco/D").write(folder.resolve("theirs.jar")),
      new Zip().type("lib/E").extract(folder.resolve("classes"))
    };

    assertThat(publicNames(target.pack(inputs))).isEmpty();
    for (String typed : List.of("org.acme", "org.acme.*", "org/acme/")) {
      assertThat(publicNames(target.protect(typed, inputs))).containsExactly("theirs.jar");
    }
    assertThat(publicNames(target.pack(inputs))).as("after a pack with public roots").isEmpty();
  }

  @Test
  void packWithOwnJarsProtectsTheirNestedCopiesEvenWithoutClasses() throws IOException {
    Zip rules = new Zip().file("rules.txt", "secret");
    Path app =
        Zip.boot("JarLauncher", "BOOT-INF/")
            .file("BOOT-INF/lib/rules-1.0.jar", rules.bytes())
            .file("BOOT-INF/lib/theirs.jar", new Zip().type("org/lib/A").bytes())
            .write(folder.resolve("app.jar"));
    List<Path> own = List.of(rules.write(folder.resolve("rules.jar")));

    PackedRelease packed = target.pack(PackRequest.builder().ownJars(own).build(List.of(app)));

    assertThat(publicNames(packed)).containsExactly("theirs.jar");
  }

  @Test
  void packOfAPublicRootKeepsTheJarByteForByte() throws IOException {
    byte[] noise = Zip.noise(1, 1_200_000);
    Path library = new Zip().type("lib/A").file("lib/data", noise).write(folder.resolve("lib.jar"));

    Root root =
        target
            .protect("com.example", Zip.app().write(folder.resolve("app.jar")), library)
            .manifest()
            .roots()
            .get(1);

    Index index = target.index(root);
    assertThat(library).hasBinaryContent(target.content(root));
    assertThat(root.publicHash()).isEqualTo(Hash.of(target.content(root)));
    assertThat(index.blocks()).hasSize(3);
    assertThat(index.crc(index.find("lib/data".getBytes(UTF_8)))).isEqualTo(Zip.crc(noise));
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.exam", "com.example.Main", "", "com.example,org.acme"})
  void packWithAPackageThatMatchesNothingWritesNothing(String typed) throws IOException {
    Path app = Zip.app().write(folder.resolve("app.jar"));

    assertThatThrownBy(() -> target.protect(typed, app))
        .isInstanceOf(Failure.Usage.class)
        .hasMessageContaining("matches no class");
    assertThat(target.objects).isEmpty();
  }

  @Test
  void packOfARequiresUnpackJarTreatsItAsAnyLibraryButNeedsANewLauncher() throws IOException {
    Path app =
        Zip.boot("JarLauncher", "BOOT-INF/")
            .file("BOOT-INF/lib/ruby.jar", new Zip().type("org/ruby/A").bytes())
            .comment("BOOT-INF/lib/ruby.jar", "UNPACK:0123")
            .write(folder.resolve("app.jar"));

    PackedRelease packed = target.pack(app);

    assertThat(publicNames(packed)).isEmpty();
    assertThat(packed.result().warnings()).isEmpty();
    assertThat(packed.manifest().format()).isEqualTo(2);
    assertThat(packed.result().formatNote().orElseThrow()).contains("ruby.jar");
    assertThat(target.protect("org.ruby", app).manifest().format()).isEqualTo(1);
    for (PackedRelease open :
        List.of(target.protect("com.example", app), packPublic("ruby.jar", app))) {
      assertThat(publicNames(open)).containsExactly("ruby.jar");
      assertThat(open.manifest().format()).isEqualTo(1);
    }
  }

  @Test
  void packWithProtectKeepsAJarWithoutClassesProtected() throws IOException {
    Path app = Zip.app().write(folder.resolve("app.jar"));
    Path rules =
        new Zip()
            .file("rules.txt", "secret")
            .type("META-INF/versions/9/module-info")
            .write(folder.resolve("rules.jar"));

    PackedRelease packed = target.protect("com.example", app, rules);

    assertThat(publicNames(packed)).isEmpty();
    assertThat(packed.manifest().format()).isEqualTo(2);
    assertThat(target.pack(app, rules).manifest().format()).isEqualTo(1);
  }

  private PackedRelease packPublic(String jar, Path... inputs) throws IOException {
    return target.pack(PackRequest.builder().publicJars(List.of(jar)).build(List.of(inputs)));
  }

  @Test
  void packWithPublicLeavesThatOneLibraryPublic() throws IOException {
    Path[] inputs = {
      Zip.app().write(folder.resolve("app.jar")),
      new Zip().type("a/A").write(folder.resolve("a/lib.jar")),
      new Zip().type("b/B").write(folder.resolve("b/lib.jar")),
      new Zip().type("c/C").write(folder.resolve("c.jar")),
      new Zip().type("d/D").extract(folder.resolve("classes"))
    };

    assertThat(publicNames(packPublic("c.jar", inputs))).containsExactly("c.jar");
    assertThat(packPublic(inputs[2].toString(), inputs).result().rows())
        .extracting(PackResult.Row::isPublic)
        .containsExactly(false, false, true, false, false);
    assertThatThrownBy(() -> packPublic("lib.jar", inputs)).hasMessageContaining("matches 2 jars");
    assertThatThrownBy(() -> packPublic("d.jar", inputs)).hasMessageContaining("matches no jar");
    assertThatThrownBy(() -> packPublic("classes", inputs)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> packPublic("app.jar", inputs))
        .hasMessageContaining("the application itself");
    PackRequest both =
        PackRequest.builder()
            .protect(List.of("c"))
            .publicJars(List.of("c.jar"))
            .build(List.of(inputs));
    assertThatThrownBy(() -> target.pack(both)).hasMessageContaining("--protect names");
  }

  @Test
  void packOfAWarPublishesOnlyItsWebContent() throws IOException {
    Path war =
        Zip.boot("WarLauncher", "WEB-INF/")
            .file("META-INF/secret.properties", "secret")
            .file("WEB-INF/classes/application.properties", "secret")
            .file("WEB-INF/jsp/page.jsp", "page")
            .file("index.html", "home")
            .file(
                "WEB-INF/lib/boot.jar",
                new Zip().type("org/springframework/boot/web/servlet/server/DocumentRoot").bytes())
            .file("WEB-INF/lib-provided/tomcat.jar", new Zip().type("org/apache/A").bytes())
            .write(folder.resolve("pages.war"));

    PackedRelease packed = target.protect("com.example", war);

    Root web = packed.manifest().webContent();
    assertThat(publicNames(packed)).containsExactly("tomcat.jar", "pages.war");
    assertThat(packed.result().warnings())
        .singleElement()
        .asString()
        .contains("web content of pages.war");
    assertThat(new MemoryTarget().pack(war).manifest().webContent().publicHash())
        .isEqualTo(Hash.of(target.content(web)));
    try (ZipFile zip =
        new ZipFile(Files.write(folder.resolve("web.zip"), target.content(web)).toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName))
          .containsExactly("WEB-INF/jsp/page.jsp", "index.html");
      assertThat(zip.getInputStream(zip.getEntry("index.html"))).hasContent("home");
    }
  }
}
