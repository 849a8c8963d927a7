package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private Path echo() throws IOException {
    return new JarBuilder(vault.newFolder())
        .main("Echo")
        .sources(
            """
            public class Echo {
              public static void main(String[] args) throws Exception {
                if (args.length == 0) {
                  Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("bye")));
                }
                System.out.println(java.util.List.of(args));
                System.in.transferTo(System.out);
                System.out.flush();
                System.exit(42);
              }
            }
            """)
        .jar("echo.jar");
  }

  private Command tryIn(Path scratch, String... arguments) throws IOException {
    return Programs.classvault(vault, "try")
        .args(arguments)
        .jvmOptions("-Djava.io.tmpdir=" + scratch);
  }

  @Test
  void tryPassesArgumentsInputAndExitCodeUntouched() throws IOException {
    Path scratch = vault.newFolder();
    String file = "@" + Files.writeString(vault.newFolder().resolve("args"), "expanded");
    Outcome outcome =
        tryIn(scratch, echo().toString(), "--", "--help", "", file, "--", "a b", "*")
            .stdin("in\n")
            .run();
    assertThat(outcome)
        .isEqualTo(new Outcome(42, "[--help, , " + file + ", --, a b, *]\nin\n", ""));
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void tryThatIsTerminatedEndsTheApplicationAndRemovesItsFolder() throws IOException {
    Path scratch = vault.newFolder();
    Outcome outcome = tryIn(scratch, echo().toString()).start().awaitOutput("[]").stop();
    assertThat(outcome).isEqualTo(new Outcome(143, "[]\nbye\n", ""));
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void tryThatIsTerminatedWhilePackingRemovesItsFolder() throws IOException {
    Path scratch = vault.newFolder();
    Running running =
        tryIn(scratch, Programs.fetched("groovy").toString(), "--main", "groovy.ui.GroovyMain")
            .start();
    while (running.process().isAlive()
        && Directories.names(scratch).stream()
            .noneMatch(name -> Files.exists(scratch.resolve(name).resolve("home/store/apps")))) {
      LockSupport.parkNanos(1_000_000);
    }
    assertThat(running.stop()).isEqualTo(new Outcome(143, "", ""));
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void fetchFillsTheCacheSoThatRunNeedsNoServerEvenWithItsLauncherCut() throws IOException {
    String license = vault.pack(Versions.jar(vault, 1)).license().toString();
    assertThat(Programs.classvault(vault, "fetch", "--license", license).run().success()).isEmpty();
    vault.stopServer();
    Path cache =
        vault
            .home()
            .resolveSibling("cache")
            .resolve(LicenseFile.read(Path.of(license)).pin().cacheFolder());
    Files.write(
        cache.resolve("launcher/app.jar"), new byte[1], StandardOpenOption.TRUNCATE_EXISTING);
    assertThat(Programs.classvault(vault, "run", "--license", license).run().success())
        .contains("release 1");
  }

  @Test
  void customerNameStaysTextInTablesAndJson() throws IOException {
    String name = "\u682a\u5f0f\u4f1a\u793e \"A\\\"\n\033[2J\u202e";
    vault
        .publisher()
        .issue(
            LicenseRequest.of(APP, name, "https://localhost"),
            vault.newFolder().resolve("license"));
    String table = Programs.classvault(vault, "license", "list").run().success();
    String json = Programs.classvault(vault, "license", "list", "--json").run().success();
    assertThat(table).hasLineCount(2).contains(name.substring(0, 4));
    assertThat(table + json).doesNotContain("\033", "\u202e");
    assertThat(
            JsonParser.parseString(json)
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject()
                .get("customer")
                .getAsString())
        .isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2 | license revoek 1 | Did you mean `revoke`?",
        "2 | license renew 0123456789ab --expires 03/04/2030 | as in 2030-12-31",
        "78 | init | never overwritten",
      })
  void mistakeGetsTwoSentencesAndItsExitCode(int exitCode, String line, String words)
      throws IOException {
    Outcome outcome = Programs.classvault(vault, line.split(" ")).run();
    assertThat(outcome.stderr()).startsWith("classvault: ").contains(words).hasLineCount(2);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void runRefusesACacheFolderOfAnotherUserBeforeItTakesALauncherFromThere() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a folder away");
    Path license = vault.pack(Versions.jar(vault, 1)).license();
    Path cache = vault.newFolder();
    Path folder =
        Files.createDirectory(cache.resolve(LicenseFile.read(license).pin().cacheFolder()));
    Files.setAttribute(folder, "unix:uid", 65534);

    Outcome outcome =
        Programs.classvault(vault, "run", "--license", license.toString())
            .env("CLASSVAULT_CACHE", cache.toString())
            .run();
    assertThat(outcome.stderr()).contains("belongs to another user");
    assertThat(outcome.exitCode()).isEqualTo(78);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void keysTlsThatCannotReadTheHostsIssuesNothing() throws IOException {
    Path tls = vault.home().resolve("tls");
    Directories.deleteTree(tls);
    assertThat(Programs.classvault(vault, "keys", "tls").run().stderr()).contains("--host");
    assertThat(tls).doesNotExist();
  }

  @Test
  void initSealsWithThePassphraseThatLaterCommandsRead() throws IOException {
    String home = vault.newFolder().toString();
    for (String line : new String[] {"init", "keys tls"}) {
      Outcome outcome =
          Programs.classvault(vault, line.split(" "))
              .env("CLASSVAULT_HOME", home)
              .env("CLASSVAULT_PASSPHRASE", "the present passphrase")
              .env("CLASSVAULT_NEW_PASSPHRASE", "the next passphrase")
              .run();
      assertThat(outcome.success()).contains("server.crt");
    }
  }
}
