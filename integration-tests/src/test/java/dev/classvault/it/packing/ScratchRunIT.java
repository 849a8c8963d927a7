package dev.classvault.it.packing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launches of {@code try} and of a training run: what they see, and what they leave. */
class ScratchRunIT {
  private static final String MAIN =
      """
      import java.io.File;
      import java.nio.file.*;
      public class Main {
        public static void main(String[] args) throws Exception {
          File home = new File(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI()).getParentFile();
          System.out.println("folder " + System.getenv("CLASSVAULT_FOLDER"));
          if (args[0].equals("serve")) {
            new ProcessBuilder("sleep", "600").start();
            System.out.println("serving");
            Thread.sleep(Long.MAX_VALUE);
          } else if (args[0].equals("look")) {
            System.out.println(Files.readString(home.toPath().resolve("conf/db")));
            System.out.println("linked jar " + (new ProcessBuilder("test", "-h", home + "/shop.jar").start().waitFor() == 0));
          }
        }
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  private Path jar;
  private Path temp;

  @BeforeEach
  void build() throws IOException {
    JarBuilder builder = new JarBuilder(vault.newFolder());
    builder.file("db", "url=local").folder("dist/conf");
    jar = builder.main("Main").sources(MAIN).jar("dist/shop.jar");
    Files.writeString(jar.resolveSibling("app.license"), "the publisher's own");
    temp = vault.newFolder();
  }

  private Command command(String words, String argument) throws IOException {
    return Programs.classvault(vault, words.split(" ", -1))
        .args(jar.toString(), "--", argument)
        .env("CLASSVAULT_FOLDER", "inherited")
        .jvmOptions("-Djava.io.tmpdir=" + temp);
  }

  private void assertOnlyScratchIsGone() {
    assertThat(temp).isEmptyDirectory();
    assertThat(jar.resolveSibling("conf/db")).hasContent("url=local");
    assertThat(jar.resolveSibling("app.license")).hasContent("the publisher's own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"try", "pack --app app --train"})
  void applicationFindsWhatLiesBesideItsJar(String words) throws IOException {
    Outcome outcome = command(words, "look").run();

    assertThat(outcome.success() + outcome.stderr())
        .containsSubsequence("folder null\nurl=local\n", "linked jar false\n");
    assertOnlyScratchIsGone();
  }

  @ParameterizedTest
  @ValueSource(strings = {"try", "pack --app app --train-for 10m"})
  void killedCommandLeavesNoProcessAndNoLicense(String words) throws Exception {
    Running running = command(words, "serve").start().awaitOutput("serving");
    List<ProcessHandle> descendants = running.process().descendants().toList();
    assertThat(descendants).hasSizeGreaterThan(1);

    running.process().destroyForcibly();

    try {
      for (ProcessHandle process : descendants) {
        process.onExit().get(2, TimeUnit.MINUTES);
      }
    } finally {
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    assertOnlyScratchIsGone();
  }

  @Test
  void runTakesTheLicensesFolderForTheApplications() throws IOException {
    Path license = vault.pack(jar).license();

    assertThat(
            Programs.classvault(vault, "run", "--license", license.toString(), "--", "end")
                .run()
                .success())
        .isEqualTo("folder " + license.getParent() + "\n");
  }

  @Test
  void runWithALicensesTextTakesTheWorkingFolder() throws IOException {
    String text = Files.readString(vault.pack(jar).license());

    assertThat(
            Programs.classvault(vault, "run", "--", "end")
                .env("CLASSVAULT_LICENSE", text)
                .directory(temp)
                .run()
                .success())
        .isEqualTo("folder " + temp.toRealPath() + "\n");
  }
}
