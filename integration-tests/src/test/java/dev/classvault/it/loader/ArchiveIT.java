package dev.classvault.it.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The CDS archive that the detached process builds. */
class ArchiveIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir Path scratch;

  @Test
  void archiveServesPublicAndLauncherClassesAndHoldsNothingProtected() throws Exception {
    String hook =
        "package mine; public class HiddenHook { public String toString() { return \"ARCHIVE-SECRET\"; } }";
    Path hookJar = new JarBuilder(scratch).sources(hook).jar("hook.jar");
    Path library =
        new JarBuilder(scratch)
            .against(hookJar)
            .sources(
                "package open; public class Base implements Runnable { public void run() {} }",
                "package open; public class Heir extends mine.HiddenHook {}")
            .jar("library.jar");
    Path main =
        new JarBuilder(scratch)
            .against(library)
            .main("mine.HiddenMain")
            .sources(
                hook,
                """
        package mine;
        public class HiddenMain extends open.Base {
          public static void main(String[] args) throws Exception {
            java.util.function.Supplier<Object> heir = () -> new open.Heir();
            var location = open.Base.class.getProtectionDomain().getCodeSource().getLocation();
            System.out.print(heir.get() + " " + new java.io.File(location.toURI()).length());
          }
        }
        """)
            .jar("main.jar");
    PackedApp app = VAULT.app("shared").main("mine.HiddenMain").protect("mine").pack(main, library);
    Outcome expected = new Outcome(0, "ARCHIVE-SECRET " + Files.size(library), "");

    String cache = scratch.resolve("a cache").toString();
    assertThat(
            app.script().env("CLASSVAULT_CACHE", cache).withoutEnv("CLASSVAULT_BACKGROUND").run())
        .isEqualTo(expected);
    String jar = app.launcher().jar().toRealPath().toString();
    for (ProcessHandle background : ProcessHandle.allProcesses().toList()) {
      for (int i = 0; i < 3000 && background.info().commandLine().orElse("").contains(jar); i++) {
        Thread.sleep(100);
      }
    }

    Path log = scratch.resolve("classes.log");
    assertThat(
            app.script()
                .env("CLASSVAULT_CACHE", cache)
                .jvmOptions("-Xlog:class+load:file=" + log)
                .run())
        .isEqualTo(expected);
    assertThat(
            Files.readAllLines(log).stream()
                .filter(line -> line.contains("shared objects file"))
                .map(line -> line.split("] | source", -1)[1]))
        .contains("open.Base", "dev.classvault.client.launch.Launcher", "javax.crypto.Cipher")
        .doesNotContain("open.Heir", "mine.HiddenMain");
    try (Stream<Path> files = Files.walk(Path.of(cache))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text = Files.readString(file, ISO_8859_1);
        assertThat(text.contains("ARCHIVE-SECRET") || text.contains("HiddenMain"))
            .as("%s leaks", file)
            .isFalse();
      }
    }
  }
}
