package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.proto.layout.Names;
import dev.classvault.tool.pack.PackRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A license's text in the environment. */
@DisabledOnOs(OS.WINDOWS)
class LicenseTextIT extends Scenario {
  private Customer customer;
  private String text;
  private List<String> secretLines;

  /** The application prints what a child of its own inherits. It needs a JVM option. */
  @BeforeEach
  void sell() throws IOException {
    Path jar =
        new JarBuilder(vault.newFolder())
            .main("Env")
            .sources(
                """
                public class Env {
                  public static void main(String[] args) throws Exception {
                    new ProcessBuilder("env").inheritIO().start().waitFor();
                  }
                }
                """)
            .jar("env.jar");
    PackRequest request =
        PackRequest.builder().jvmOptions(List.of("-Dcolour=red")).build(List.of(jar));
    vault.publisher().pack(request, APP, Names.DEFAULT_CHANNEL, "1");
    customer = customer();
    text = Files.readString(customer.launcher().license());
    secretLines = text.lines().filter(line -> line.length() == 64).toList();
  }

  private Command withText(Command command, String value) throws IOException {
    Files.deleteIfExists(customer.launcher().license());
    return command
        .env("CLASSVAULT_LICENSE", value)
        .env("CLASSVAULT_CACHE", customer.cache().toString());
  }

  private Command javaJar() {
    return vault.java("-jar", customer.launcher().jar().toString());
  }

  /** The second launch has its options recorded, and so only one JVM. */
  @Test
  void startScriptKeepsTheTextFromTheApplicationsChildren() throws IOException {
    assertRunsAndKeepsTheSecret(customer.script());
    assertRunsAndKeepsTheSecret(customer.script());
  }

  private void assertRunsAndKeepsTheSecret(Command command) throws IOException {
    assertThat(withText(command, text).run().success())
        .contains("CLASSVAULT_CACHE=")
        .doesNotContain(secretLines)
        .doesNotContain("CLASSVAULT_LICENSE=");
    for (Path file : files(customer.cache())) {
      assertThat(file.getFileName().toString()).doesNotStartWith(".tmp");
      assertThat(Files.readString(file, ISO_8859_1)).doesNotContain(secretLines);
    }
  }

  @Test
  void textPassesThroughFurtherJvmsButNotToTheApplicationsChildren() throws IOException {
    assertRunsAndKeepsTheSecret(javaJar());
  }

  @Test
  void runAndFetchTakeTheText() throws IOException {
    assertThat(withText(Programs.classvault(vault, "fetch"), text).run().success()).isEmpty();
    assertRunsAndKeepsTheSecret(Programs.classvault(vault, "run"));
  }

  @Test
  void licenseFromAPipeReachesTheSecondJvm() throws IOException {
    Command piped = customer.script("sh", "-c", "cat | CLASSVAULT_LICENSE=/dev/fd/7 \"$0\" 7<&0");

    assertThat(piped.stdin(text).run().success())
        .contains("CLASSVAULT_CACHE=")
        .doesNotContain(secretLines);
  }

  @Test
  void backgroundProcessGetsTheText() throws Exception {
    Path archives = customer.appFolder().resolve("cds");
    withText(javaJar(), text).withoutEnv("CLASSVAULT_BACKGROUND").run().success();
    awaitDetached(customer);

    assertThat(files(archives)).anyMatch(file -> file.toString().endsWith(".jsa"));
  }

  @Test
  void mangledTextIsNeverShown() throws IOException {
    for (String value : List.of(text.substring(0, 600), String.join("\n", secretLines))) {
      for (Command command :
          List.of(
              customer.script(),
              Programs.classvault(vault, "run"),
              Programs.classvault(vault, "bundle", "--out", vault.newFolder().toString())
                  .env("CLASSVAULT_HOME", vault.home().toString()))) {
        Outcome outcome = withText(command, value).run();

        assertThat(outcome.exitCode()).isIn(2, 65, 78);
        assertThat(outcome.stdout() + outcome.stderr())
            .contains("license")
            .doesNotContain(secretLines);
      }
    }
  }
}
