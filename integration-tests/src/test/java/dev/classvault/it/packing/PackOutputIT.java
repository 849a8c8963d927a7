package dev.classvault.it.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the publisher gets from a pack: the report, the record and the launcher's files. */
class PackOutputIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  private Path jar;

  @BeforeEach
  void build() throws IOException {
    jar =
        new JarBuilder(vault.newFolder())
            .main("Main")
            .sources("public class Main { public static void main(String[] args) {} }")
            .jar("app.jar");
  }

  private Outcome classvault(String... words) throws IOException {
    return Programs.classvault(vault, words).args("--app", "app").run();
  }

  private int headerFormat(String id) throws IOException {
    return Files.readAllBytes(vault.store().resolve(StoreLayout.release("app", id)))[2];
  }

  @Test
  void releaseForEveryLauncherHasFormat1() throws IOException {
    JsonObject json =
        JsonParser.parseString(
                classvault("pack", jar.toString(), "--version", "1.0", "--json").success())
            .getAsJsonObject();

    assertThat(json.get("version").getAsString()).isEqualTo("1.0");
    assertThat(json.get("channel").getAsString()).isEqualTo("stable");
    assertThat(json.getAsJsonArray("roots").get(0).getAsJsonObject().get("classes").getAsInt())
        .isOne();
    assertThat(json.get("format").getAsInt()).isOne();
    assertThat(headerFormat(json.get("id").getAsString())).isOne();
  }

  @Test
  void snapshotStaysOffTheStableChannelUnlessItIsNamed() throws IOException {
    assertThat(classvault("pack", jar.toString(), "--version", "2-SNAPSHOT", "--json").success())
        .contains("\"channel\": \"snapshot\"");
    assertThat(
            classvault(
                    "pack",
                    jar.toString(),
                    "--version",
                    "3-SNAPSHOT",
                    "--channel",
                    "stable",
                    "--json")
                .success())
        .contains("\"channel\": \"stable\"");
  }

  @Test
  void agentInAProtectedLibraryIsNamedOnlyWhereItCouldAttach() throws IOException {
    Path agent =
        new JarBuilder(vault.newFolder())
            .manifest("Agent-Class: A")
            .sources("public class A {}")
            .jar("agent.jar");

    assertThat(vault.app("closed").pack(jar, agent).warnings()).isEmpty();
    assertThat(
            vault.app("public").allowAgents().publicJars("agent.jar").pack(jar, agent).warnings())
        .isEmpty();
    assertThat(vault.app("open").allowAgents().pack(jar, agent).warnings())
        .singleElement()
        .asString()
        .contains("agent.jar", "--public");
  }

  @Test
  void repeatedPackSaysThatNothingChanged() throws IOException {
    assertThat(classvault("pack", jar.toString(), "--version", "1.0", "--json").success())
        .contains("\"unchanged\": false");

    assertThat(classvault("pack", jar.toString(), "--version", "1.0").success())
        .contains("nothing changed")
        .doesNotContain("now names");
    assertThat(classvault("pack", jar.toString(), "--version", "1.0", "--json").success())
        .contains("\"unchanged\": true");
  }

  @Test
  void releaseThatNeedsANewLauncherSaysSoInItsHeaderAndTheOutput() throws IOException {
    Outcome outcome =
        classvault("pack", jar.toString(), "--class-path", "lib/*", "--entry", "admin=Main");

    assertThat(outcome.success()).contains("format 2 (--class-path, --entry)");
    assertThat(outcome.stderr()).doesNotContain("warning");
    assertThat(headerFormat(vault.publisher().releases("app").on("stable").id())).isEqualTo(2);
    assertThat(classvault("inspect").success())
        .containsPattern("Format +2")
        .contains("admin=Main", "lib/*");
  }

  @Test
  void launcherHasTheEntriesOfAllChannelsWithoutAPassphraseAndABundleThoseOfItsOwn()
      throws IOException {
    Path early = vault.newFolder();
    assertThat(classvault("launcher", "--out", early.toString()).stderr()).contains("--entry");
    assertThat(Directories.names(early)).containsExactly("app", "app.cmd", "app.jar");
    vault.pack(jar);
    PackedApp app = vault.app("app").entry("admin", "Main").pack(jar);
    assertThat(app.launcher().script("admin")).isExecutable();
    classvault("pack", jar.toString(), "--channel", "beta", "--entry", "migrate=Main").success();
    LauncherLayout bundle = vault.publisher().bundle(app.license(), vault.newFolder()).layout();
    vault.publisher().changePassphrase(() -> "a long passphrase");

    Outcome outcome = classvault("launcher", "--out", early.toString());

    assertThat(outcome.stderr()).contains("migrate.cmd").doesNotContain("--entry");
    assertThat(Directories.names(early))
        .containsExactly(
            "admin", "admin.cmd", "app", "app.cmd", "app.jar", "migrate", "migrate.cmd");
    assertThat(early.resolve("admin")).isExecutable().content().doesNotContain("@ENTRY@");
    assertThat(Directories.names(bundle.folder()))
        .contains("admin", "admin.cmd")
        .doesNotContain("migrate");
  }

  @Test
  void launcherIsWrittenWithoutAStore() throws IOException {
    Path out = vault.newFolder();

    Outcome outcome =
        classvault(
            "launcher", "--out", out.toString(), "--store", out.resolve("absent").toString());

    assertThat(outcome.stderr()).contains("--entry");
    assertThat(Directories.names(out)).containsExactly("app", "app.cmd", "app.jar");
  }

  @Test
  void launcherCarriesNoEmbeddingApi() throws IOException {
    try (ZipFile launcher = new ZipFile(vault.pack(jar).launcher().jar().toFile())) {
      assertThat(launcher.stream().map(ZipEntry::getName))
          .isNotEmpty()
          .noneMatch(
              name ->
                  name.matches(".*(/Classvault|Embedded|ProgressListener|/embed/|module-info).*"));
    }
  }

  @Test
  void launcherReplacesItsOwnFilesButNotThePublishers() throws IOException {
    PackedApp app = vault.pack(jar);
    byte[] before = Files.readAllBytes(jar);
    Path script = Files.writeString(vault.newFolder().resolve("app"), "exec java -jar app.jar");

    for (Path file : List.of(jar, script)) {
      assertThatThrownBy(() -> vault.publisher().launcher("app", file.getParent()))
          .hasMessageContaining(file + ", and that file is not");
      assertThatThrownBy(() -> vault.publisher().bundle(app.license(), file.getParent()))
          .hasMessageContaining("not a launcher's");
    }
    assertThat(jar).hasBinaryContent(before);
    assertThat(Directories.names(script.getParent())).containsExactly("app");

    Files.writeString(app.launcher().script(), "# older", StandardOpenOption.APPEND);
    vault.publisher().launcher("app", app.launcher().folder());
    assertThat(app.launcher().script()).content().doesNotContain("# older");
  }
}
