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

class RestrictionsTest {
  private final MemoryTarget target = new MemoryTarget();
  @TempDir Path folder;

  private Packed pack(Zip app, Zip library) throws IOException {
    return target.pack(
        app.write(folder.resolve("app.jar")), library.write(folder.resolve("lib.jar")));
  }

  @ParameterizedTest
  @CsvSource({
    "java.class.path, reads java.class.path",
    "getSystemJavaCompiler, calls javac",
    "getCodeSource java/io/File, own jar as a file",
    "createFont, creates fonts",
    "addWebapp, no web resources"
  })
  void packWarnsOfThePublishersOwnCodeButNotOfALibrarys(String constants, String warning)
      throws IOException {
    String[] pool = constants.split(" ", -1);

    Packed packed =
        pack(Zip.app().type("com/example/tool/A", pool), new Zip().type("org/lib/B", pool));

    assertThat(packed.result().warnings())
        .singleElement()
        .asString()
        .startsWith("com.example.tool.A in app.jar ")
        .contains(warning);
  }

  @Test
  void packWarnsOfGuavasScannerOnlyWhereItIsUsedAndOnEveryPack() throws IOException {
    Zip guava = new Zip().type("com/google/common/reflect/ClassPath");
    assertThat(pack(Zip.app(), guava).result().warnings()).isEmpty();

    guava.type("org/lib/Scan", "com/google/common/reflect/ClassPath");
    for (int i = 0; i < 2; i++) {
      assertThat(pack(Zip.app(), guava).result().warnings())
          .singleElement()
          .asString()
          .startsWith("org.lib.Scan in lib.jar uses Guava");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "linux/libz.so, native libraries",
    "META-INF/resources/a.jsp, JSPs",
    "io/vertx/core/Vertx.class, Vert.x",
    "META-INF/kmodule.xml, Drools",
    "Lib/os.py, its own jar",
    "org/jetbrains/kotlin/cli/jvm/compiler/KotlinCoreEnvironment.class, its own jar"
  })
  void packWarnsOfEntriesThatNeedTheDisk(String entry, String warning) throws IOException {
    assertThat(pack(Zip.app(), new Zip().file(entry, "")).result().warnings())
        .singleElement()
        .asString()
        .contains("lib.jar", warning);
  }

  @Test
  void packWarnsOfJoinFacesOnlyOnTomcat() throws IOException {
    Zip faces = new Zip().type("org/joinfaces/autoconfigure/tomcat/TomcatAutoConfiguration");
    assertThat(pack(Zip.app(), faces).result().warnings()).isEmpty();

    assertThat(pack(Zip.app().type("org/apache/catalina/Context"), faces).result().warnings())
        .singleElement()
        .asString()
        .startsWith("JoinFaces (lib.jar)");
  }

  @Test
  void resolverOfHostNamesNeedsAnUnusedJvmOnEveryPack() throws IOException {
    assertThat(pack(Zip.app(), new Zip().type("lib/A")).manifest().configuresNetwork()).isFalse();

    Zip resolver =
        new Zip().file("META-INF/services/java.net.spi.InetAddressResolverProvider", "a.B");
    for (int i = 0; i < 2; i++) {
      assertThat(pack(Zip.app(), resolver).manifest().configuresNetwork()).isTrue();
    }
  }

  @Test
  void packMarksRootsThatHoldASecurityProvider() throws IOException {
    Zip signed =
        new Zip().subtype("lib/BaseProvider", "java/security/Provider").file("META-INF/BC.SF", "");
    Zip service = new Zip().file("META-INF/services/java.security.Provider", "a.B");
    Zip unrelated = Zip.app().subtype("Other", "java/nio/file/spi/FileSystemProvider");

    assertThat(pack(unrelated, signed).result().warnings())
        .singleElement()
        .asString()
        .startsWith("lib.jar is a signed");
    assertThat(pack(Zip.app().subtype("Mine", "lib/BaseProvider"), signed).manifest().roots())
        .allMatch(Root::holdsProvider);
    assertThat(pack(unrelated, service).manifest().roots())
        .extracting(Root::holdsProvider)
        .containsExactly(false, true);
  }
}
