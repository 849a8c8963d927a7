package dev.classvault.tool.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.release.Root;
import dev.classvault.tool.input.Zip;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputScanTest {
  private static final String[] FONT = {"createFont", "(ILjava/io/InputStream;)Ljava/awt/Font;"};

  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private PackedRelease pack(Zip app, Zip library) throws IOException {
    return target.pack(
        app.write(folder.resolve("app.jar")), library.write(folder.resolve("lib.jar")));
  }

  @Test
  void packWarnsOfThePublishersOwnCodeButNotOfALibrarysOnEveryPack() throws IOException {
    Zip app = Zip.app().type("com/example/tool/A", FONT);

    for (int i = 0; i < 2; i++) {
      assertThat(pack(app, new Zip().type("org/lib/B", FONT)).result().warnings())
          .singleElement()
          .asString()
          .startsWith("com.example.tool.A in app.jar creates fonts");
    }
  }

  @Test
  void libraryOfTheMainClassesDomainIsNotThePublishers() throws IOException {
    String main = "org/springframework/samples/petclinic/Main";
    Zip app = new Zip().manifest("Main-Class: " + main).main(main);

    assertThat(pack(app, new Zip().type("org/springframework/core/A", FONT)).result().warnings())
        .isEmpty();
    assertThat(
            pack(app.type("org/springframework/other/B", FONT), new Zip().type("lib/C"))
                .result()
                .warnings())
        .hasSize(1);
    assertThat(pack(app.type("com/shaded/D"), new Zip().type("lib/C")).result().warnings())
        .as("with libraries merged in")
        .isEmpty();
  }

  @Test
  void classThatTheMainClassRefersToIsThePublishers() throws IOException {
    Zip app = Zip.app().subtype("com/example/Main", "org/acme/Base");
    Zip library = new Zip().main("org/acme/Base");
    assertThat(pack(app, library).result().warnings()).isEmpty();

    library.main("org/acme/Top").subtype("org/acme/Base", "org/acme/Top", FONT);
    assertThat(pack(app, library).result().warnings())
        .singleElement()
        .asString()
        .startsWith("org.acme.Base");
  }

  @ParameterizedTest
  @CsvSource({"linux/libz.so, native libraries", "META-INF/resources/a.jsp, JSPs"})
  void packWarnsOfEntriesThatReachTheDisk(String entry, String warning) throws IOException {
    assertThat(pack(Zip.app(), new Zip().file(entry, "")).result().warnings())
        .singleElement()
        .asString()
        .contains("lib.jar", warning);
  }

  @ParameterizedTest
  @CsvSource({
    "io/vertx/core/file/impl/FileResolver, unpackFromJarURL, false",
    "shaded/core/file/impl/FileResolverImpl, unpackFromJarURL, false",
    "org/gradle/FileResolver, resolve, true"
  })
  void classesMayBeCopiedUnlessVertxWouldCopyThem(String name, String method, boolean may)
      throws IOException {
    for (int i = 0; i < 2; i++) {
      PackedRelease packed = pack(Zip.app(), new Zip().type(name, method));

      assertThat(packed.manifest().program().mayCopyClasses()).isEqualTo(may);
      assertThat(packed.result().warnings()).isEmpty();
    }
  }

  @Test
  void packMarksRootsThatHoldASecurityProvider() throws IOException {
    Zip signed =
        new Zip().subtype("lib/BaseProvider", "java/security/Provider").file("META-INF/BC.SF", "");
    Zip service = new Zip().file("META-INF/services/java.security.Provider", "a.B");
    Zip unrelated = Zip.app().subtype("Other", "java/nio/file/spi/FileSystemProvider");

    assertThat(pack(Zip.app().subtype("Mine", "lib/BaseProvider"), signed).manifest().roots())
        .allMatch(Root::holdsProvider);
    assertThat(pack(unrelated, service).manifest().roots())
        .extracting(Root::holdsProvider)
        .containsExactly(false, true);
  }
}
