package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.it.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class LauncherJarIT {
  @Test
  void jarIsUnderTwoMegabytesAndHoldsNothingThatCanClash() throws Exception {
    assertThat(Files.size(Programs.clientJar())).isLessThan(1_990_000);
    try (JarFile jar = new JarFile(Programs.clientJar().toFile())) {
      assertThat(
              jar.stream()
                  .filter(entry -> !entry.isDirectory())
                  .map(JarEntry::getName)
                  .filter(name -> !name.startsWith("dev/classvault/client/")))
          .containsExactlyInAnyOrder("module-info.class", "META-INF/MANIFEST.MF");
    }
  }

  /** Java 8 can then run it far enough to say that it is too old. */
  @Test
  void entryPointIsCompiledForJava8() throws Exception {
    try (JarFile jar = new JarFile(Programs.clientJar().toFile())) {
      String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
      assertThat(
              jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class")).readNBytes(8)[7])
          .isEqualTo((byte) 52);
    }
  }

  @Test
  void packIsGivenTheLaunchersHintsToTheCompiler() throws IOException {
    List<String> hints = ChildJvm.COMPILER_HINTS;
    assertThat(Files.readAllLines(Path.of("..", "bin", "pack.options"))).containsSequence(hints);
  }
}
