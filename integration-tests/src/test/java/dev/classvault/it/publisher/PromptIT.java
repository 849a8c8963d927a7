package dev.classvault.it.publisher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Passphrases typed on a terminal. */
@Tag("matrix")
@EnabledOnOs(OS.LINUX)
class PromptIT {
  private static final String PASSPHRASE = "gr\u00fcne Wiese 7";

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path home;

  private Command classvault(String... arguments) throws IOException {
    return Programs.classvault(vault, arguments)
        .env("CLASSVAULT_HOME", home.toString())
        .env("LC_ALL", "C.UTF-8");
  }

  private Outcome initTyping(String first, String second) throws IOException {
    Running running = Programs.onTerminal(vault, classvault("init", "--seal")).start();
    running.awaitOutput("New passphrase: ").send(first + "\n");
    return running.awaitOutput("The same again: ").send(second + "\n").await();
  }

  private Running askedForThePassphrase() throws IOException {
    return Programs.onTerminal(vault, classvault("keys", "tls"))
        .start()
        .awaitOutput("Passphrase: ");
  }

  @Test
  void typedPassphraseIsNotShownAndAloneOpensTheKeys() throws IOException {
    assertThat(initTyping(PASSPHRASE, PASSPHRASE).success()).doesNotContain("Wiese");

    assertThat(askedForThePassphrase().send(PASSPHRASE + "\n").await().success())
        .contains("server.crt")
        .doesNotContain("Wiese");

    Outcome wrong = askedForThePassphrase().send("grune Wiese 7\n").await();
    assertThat(wrong.exitCode()).isEqualTo(78);
    assertThat(wrong.stdout()).contains("the passphrase does not open").doesNotContain("Wiese");
  }

  @Test
  void replaceGoesOnOnlyAfterAYes() throws IOException {
    classvault("init").run().success();
    for (String answer : new String[] {"no", "yes"}) {
      Running replace = Programs.onTerminal(vault, classvault("keys", "replace")).start();
      Outcome outcome = replace.awaitOutput("Type yes").send(answer + "\n").await();
      assertThat(outcome.exitCode()).isEqualTo(answer.equals("yes") ? 0 : 2);
    }
  }

  @Test
  void twoPassphrasesThatDifferMakeNoKeys() throws IOException {
    Outcome outcome = initTyping(PASSPHRASE, "another one");

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.stdout()).contains("the two passphrases differ");
    assertThat(home.resolve("keys")).doesNotExist();
  }
}
