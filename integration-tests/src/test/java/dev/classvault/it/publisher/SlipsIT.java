package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A publisher's ordinary slips, through the real command. */
class SlipsIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path working;

  private Command classvault(String... arguments) throws IOException {
    return Programs.classvault(vault, arguments).directory(working);
  }

  private Command homeless(String... arguments) throws IOException {
    return classvault(arguments)
        .withoutEnv("CLASSVAULT_HOME")
        .env("HOME", "")
        .jvmOptions("-Duser.home=?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "init --store store", "license list", "keys tls"})
  void commandWithNoHomeFolderWritesNothing(String line) throws IOException {
    Outcome outcome = homeless(line.split(" ")).run();
    assertThat(outcome.stderr()).contains("no home folder", "CLASSVAULT_HOME");
    assertThat(outcome.exitCode()).isEqualTo(78);
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void serverThatIsGivenAllItNeedsRunsWithNoHomeFolder() throws IOException {
    Path tls = vault.home().resolve("tls");
    Running server =
        homeless("serve", "--port", "0", "--store", vault.store().toString())
            .args(
                "--certificate",
                tls.resolve("server.crt").toString(),
                "--key",
                tls.resolve("server.key").toString())
            .start();
    assertThat(server.awaitOutput("Serving").process().isAlive()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "~/vault, store, a folder called ~",
    "home, -, a folder called -",
    "home, ~/store, a folder called ~"
  })
  void placeThatNoShellExpandedMakesNoFolder(String home, String store, String words)
      throws IOException {
    Outcome outcome = classvault("init", "--store", store).env("CLASSVAULT_HOME", home).run();
    assertThat(outcome.stderr()).contains(words);
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void licenseIssuedToStdoutIsAllThatIsThere() throws IOException {
    String text =
        classvault(
                "license",
                "issue",
                "--app",
                APP,
                "--to",
                "A",
                "--server",
                "https://localhost",
                "--out",
                "-")
            .run()
            .success();
    assertThat(working).isEmptyDirectory();
    LicenseFile license = LicenseFile.read(Files.writeString(working.resolve("license"), text));
    assertThat(text).isEqualTo(license.text());
    assertThat(vault.publisher().license(license.id()).state())
        .isEqualTo(LicenseStatus.State.ACTIVE);
  }

  private String issue() throws IOException {
    LicenseRequest request = LicenseRequest.of(APP, "A", "https://localhost");
    return vault.publisher().issue(request, vault.newFolder().resolve("license")).terms().id();
  }

  @Test
  void revokeTakesIdsFromArgumentsAndStdinAndRotatesOnce() throws IOException {
    PackedApp kept = vault.pack(Versions.jar(vault, 1));
    Outcome outcome =
        classvault("license", "revoke", issue(), "-")
            .stdin("\uFEFF" + issue() + "\r\n" + issue() + "\r\n")
            .run();
    assertThat(outcome.stderr()).contains("epoch 2: 1 license granted, 3 revoked");
    assertThat(Versions.pack(vault.publisher(), Versions.jar(vault, 2), APP, STABLE).epoch())
        .isEqualTo(2);
    assertThat(kept.script().run().success()).contains("release 2");
  }

  private String showList(String... options) throws IOException {
    byte[] keyList = Files.readAllBytes(vault.store().resolve(StoreLayout.KEY_LIST));
    Outcome outcome = classvault("keys", "replace").args(options).run();
    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.stdout()).contains("licenses/", "expires never");
    assertThat(vault.store().resolve(StoreLayout.KEY_LIST)).hasBinaryContent(keyList);
    Matcher code = Pattern.compile("--confirm (\\w+)").matcher(outcome.stderr());
    assertThat(code.find()).isTrue();
    return code.group(1);
  }

  @Test
  void replaceTakesOnlyTheCodeOfTheListAsItIsNow() throws IOException {
    PackedApp app = vault.pack(Versions.jar(vault, 1));
    String outdated = showList();
    issue();
    classvault("keys", "replace", "--confirm", showList("--confirm", outdated)).run().success();
    vault.pack(Versions.jar(vault, 2));
    assertThat(app.script().run().success()).contains("release 2");
  }

  @Test
  void retriedPackWithTrainingRunsNothingAndAddsNothing() throws IOException {
    Path runs = working.resolve("runs");
    Path jar =
        new JarBuilder(vault.newFolder())
            .main("Main")
            .sources(
                """
                import java.nio.file.*;
                public class Main {
                  public static void main(String[] args) throws Exception {
                    Files.writeString(Path.of(args[0]), "x", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                  }
                }
                """)
            .jar("app.jar");
    PackRequest request =
        PackRequest.builder()
            .training(new PackRequest.Training(List.of(runs.toString()), Duration.ofMinutes(1)))
            .build(List.of(jar));
    vault.publisher().pack(request, APP, STABLE, "1");
    List<String> objects = Directories.names(vault.store().resolve(StoreLayout.objects(APP)));

    assertThat(vault.publisher().pack(request, APP, STABLE, "1").unchanged()).isTrue();
    assertThat(runs).hasContent("x");
    assertThat(Directories.names(vault.store().resolve(StoreLayout.objects(APP))))
        .isEqualTo(objects);
  }
}
