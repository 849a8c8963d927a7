package dev.classvault.tool.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;

class MainClassTest {
  @TempDir Path folder;

  private InputApplication open(Zip zip, String mainClass) throws IOException {
    return Applications.open(List.of(zip.write(folder.resolve("app.jar"))), mainClass);
  }

  private void assertRefused(Zip zip, String mainClass, String message) {
    assertThatThrownBy(() -> open(zip, mainClass))
        .isInstanceOf(Failure.BadData.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"52, true, 8", "65, true, 21", "99, true, 55", "61, false, 25"})
  void openTakesTheMinimumJavaFromTheVersionAndTheKindOfMain(int major, boolean isStatic, int java)
      throws IOException {
    byte[] main = Zip.mainClass("com/example/Main", major, isStatic ? Zip.PUBLIC_STATIC : 0);

    try (InputApplication application =
        open(Zip.app().file("com/example/Main.class", main), null)) {
      assertThat(application.minimumJava()).isEqualTo(java);
    }
  }

  @Test
  void openFindsAnInheritedMainMethod() throws IOException {
    try (InputApplication application =
        open(Zip.app().subtype("Child", "com/example/Main"), "Child")) {
      assertThat(application.mainClass()).isEqualTo("Child");
    }
  }

  @Test
  void openReadsWrappedLinesAndLaunchAttributes() throws IOException {
    Zip zip =
        new Zip()
            .manifest(
                "Main-Class: com/exam\r\n ple/Main ",
                "Add-Opens: java.base/java.lang  java.base/java.io",
                "Add-Exports: java.base/sun.nio.ch",
                "Enable-Native-Access: ALL-UNNAMED",
                "Launcher-Agent-Class: com.example.Agent")
            .main("com/example/Main");

    try (InputApplication application = open(zip, null)) {
      assertThat(application.mainClass()).isEqualTo("com.example.Main");
      assertThat(application.addOpens())
          .containsExactly("java.base/java.lang", "java.base/java.io");
      assertThat(application.addExports()).containsExactly("java.base/sun.nio.ch");
      assertThat(application.nativeAccess()).isTrue();
      assertThat(application.agentClass()).isEqualTo("com.example.Agent");
    }
  }

  @Test
  void openWithoutAUsableMainClassNamesTheCause() {
    byte[] hidden = Zip.mainClass("Hidden", Opcodes.V17, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC);
    Zip zip =
        new Zip()
            .type("Plain")
            .subtype("Loop", "Loop")
            .file("Hidden.class", hidden)
            .file("Moved.class", hidden)
            .file("Text.class", "not a class");

    assertRefused(zip, null, "names no main class");
    assertRefused(zip, "Absent", "Absent is in none of the inputs");
    assertRefused(zip, "Plain", "has no main method");
    assertRefused(zip, "Loop", "has no main method");
    assertRefused(zip, "Hidden", "has no main method");
    assertRefused(zip, "Moved", "holds the class Hidden");
    assertRefused(zip, "Text", "not a valid class file");
  }

  @ParameterizedTest
  @CsvSource({
    "io/quarkus/bootstrap/runner/QuarkusEntryPoint, a, Quarkus",
    "org/eclipse/jdt/internal/jarinjarloader/JarRsrcLoader, a, jar-in-jar",
    "executable/Main, WEB-INF/lib/a, servlet container"
  })
  void openWithALauncherThatNeedsTheDiskFails(String launcher, String entry, String message) {
    assertRefused(
        new Zip().manifest("Main-Class: " + launcher).main(launcher).file(entry, ""),
        null,
        message);
  }

  @Test
  void openAcceptsALauncherOfNestedJarsUnlessItWouldUnpackOne() throws IOException {
    Zip zip =
        Zip.boot("PropertiesLauncher", "BOOT-INF/")
            .main("org/springframework/boot/loader/launch/PropertiesLauncher")
            .file("BOOT-INF/lib/a.jar", new Zip().type("lib/A").bytes());
    try (InputApplication application = open(zip, null)) {
      assertThat(application.classPath()).hasSize(1);
    }

    assertRefused(zip.comment("BOOT-INF/lib/a.jar", "UNPACK:0123"), null, "would unpack");
  }
}
