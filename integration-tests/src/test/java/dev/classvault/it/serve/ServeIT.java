package dev.classvault.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  /** Waits until the server says where it listens. */
  static int port(Running server) throws IOException {
    String said = server.awaitOutput("see --bind").stderr();
    Matcher url = Pattern.compile("://localhost:(\\d+)").matcher(said);
    assertThat(url.find()).as(said).isTrue();
    return Integer.parseInt(url.group(1));
  }

  @Test
  void serveWithoutKeysRunsAnApplicationLogsItAndStopsQuietly(@TempDir Path folder)
      throws IOException {
    vault.app("h2").main("org.h2.tools.Shell").pack(Programs.fetched("h2"));
    Path tls = vault.home().resolve("tls");
    Running server =
        Programs.classvault(vault, "serve", "--port", "0", "--path-prefix", "/vault")
            .env("CLASSVAULT_HOME", folder.resolve("absent").toString())
            .args("--store", vault.store().toString())
            .args("--certificate", tls.resolve("server.crt").toString())
            .args("--key", tls.resolve("server.key").toString())
            .start();
    String license = folder.resolve("h2.license").toString();
    String id =
        Programs.classvault(vault, "license", "issue", "--app", "h2", "--to", "Example Ltd")
            .args("--server", "https://localhost:" + port(server) + "/vault", "--out", license)
            .run()
            .success()
            .strip();

    assertThat(
            Programs.classvault(vault, "run", "--license", license, "--")
                .args("-url", "jdbc:h2:mem:test", "-sql", "select 6 * 7 + 1000")
                .run()
                .success())
        .contains("1042");

    Outcome stopped = server.stop();
    assertThat(stopped.stdout()).isEmpty();
    assertThat(stopped.stderr().lines().skip(1))
        .allMatch(line -> line.contains(" license=" + id + " app=h2 release="))
        .anyMatch(line -> line.contains("kind=class status=200"));
  }

  @ParameterizedTest
  @CsvSource({
    "--store=absent, 78, there is no store at",
    "--key=server.key, 2, --certificate and --key go together",
    "--max-connections=0, 2, must be at least 1"
  })
  void serveWithABadOptionNamesTheCause(String option, int exitCode, String cause)
      throws IOException {
    Outcome outcome = Programs.classvault(vault, "serve", "--port", "0", option).run();
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.stderr()).contains(cause).hasLineCount(2);
  }
}
