package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The start script and its record of JVM options, in the surroundings that customers have. */
@EnabledOnOs(OS.LINUX)
class StartScriptIT extends Scenario {
  private static final String OK = "System.out.print(\"ok\");";

  @Test
  void variablesWithAnyNameReachTheApplication() throws IOException {
    Path jar =
        program(
                """
        new java.util.TreeMap<>(System.getenv()).forEach((name, value) -> System.out.print(name.matches(".*(odd|cv_).*") ? name + "=" + value + ";" : ""));
        """)
            .jar("a.jar");
    PackedApp app = vault.pack(jar);
    Command run = Programs.classvault(vault, "run", "--license", app.license().toString());
    for (Command command : List.of(app.script(), run)) {
      command.env("odd.profile", "it's $HOME ${x} \\c\n=").env("-odd-2", "").env("1odd", "a  b");
      assertThat(command.run().success())
          .isEqualTo("-odd-2=;1odd=a  b;odd.profile=it's $HOME ${x} \\c\n=;");
    }
  }

  @Test
  void recordedOptionThatStopsWorkingDoesNotBlockTheFix() throws IOException {
    Path logs = vault.newFolder();
    Path jar = program(OK).jar("a.jar");
    PackedApp byScript =
        vault.app(APP).jvmOptions("-Xlog:gc:file=" + logs.resolve("gc.log")).pack(jar);
    PackedApp byJar = byScript.withColdCache();
    byScript.script().run().success();
    byJar.bareJar().run().success();
    Directories.deleteTree(logs);
    vault.app(APP).pack(jar);

    assertThat(byJar.bareJar().run().success()).endsWith("ok");
    assertThat(byScript.script().run().exitCode()).as("its JVM does not start").isEqualTo(1);
    assertThat(byScript.script().run()).isEqualTo(new Outcome(0, "ok", ""));
  }

  @Test
  void readOnlyRecordWithOptionsOfAReleaseIsNotTrusted() throws IOException {
    Path jar = program(OK).jar("a.jar");
    vault.app(APP).jvmOptions("-Xms256m").pack(jar);
    Customer customer = customer();
    customer.script().run().success();
    vault.app(APP).pack(jar);

    assertThat(customer.script(readOnly(customer.cache())).jvmOptions("-Xmx128m").run())
        .isEqualTo(new Outcome(0, "ok", ""));
  }

  @Test
  void customersAotCacheTakesThePlaceOfTheArchive() throws Exception {
    assumeTrue(vault.java("-XX:AOTMode=off", "-version").run().exitCode() == 0);
    vault.app(APP).pack(program(OK).jar("a.jar"));
    Customer customer = customer();
    customer.script().withoutEnv("CLASSVAULT_BACKGROUND").run().success();
    awaitDetached(customer);
    Path record = customer.appFolder().resolve("start");
    String withArchive = Files.readString(record);
    assertThat(withArchive).contains(".jsa");

    String option = "-XX:AOTCache=" + vault.newFolder().resolve("own.aot");
    assertThat(customer.script().jvmOptions(option).run().success()).endsWith("ok");
    Files.writeString(record, withArchive);
    assertThat(customer.bareJar(option).run().success()).endsWith("ok");
  }

  @Test
  void homeFolderThatTheLocaleCannotNameRuns() throws IOException {
    vault.app(APP).pack(program(OK).jar("a.jar"));
    String home = "home=" + vault.newFolder() + "/$(printf 'j\\303\\274rgen'); mkdir \"$home\"; ";
    Command launch =
        customer()
            .script("sh", "-c", home + "HOME=$home exec \"$0\"")
            .env("LC_ALL", "C")
            .env("XDG_CACHE_HOME", "")
            .env("CLASSVAULT_CACHE", "");

    assertThat(launch.run()).isEqualTo(new Outcome(0, "ok", ""));
  }

  @Test
  void installFolderThatEndsInAnExclamationMarkRuns() throws IOException {
    vault
        .app(APP)
        .pack(
            program(
                    """
        System.out.print(new String(Main.class.getResource("a.txt").openStream().readAllBytes()));
        System.out.print(java.util.Collections.list(ClassLoader.getSystemResources("META-INF/MANIFEST.MF")).size());
        """)
                .file("acme/a.txt", "ok")
                .jar("a.jar"));
    LauncherLayout launcher = vault.publisher().launcher(APP, vault.newFolder().resolve("Hello!"));
    String id = vault.publisher().issue(terms(vault.serverUrl()), launcher.license()).terms().id();
    Customer customer = new Customer(vault, launcher, id, vault.newFolder());

    assertThat(customer.script().run()).isEqualTo(new Outcome(0, "ok1", ""));
    assertThat(customer.cold().bareJar().run()).isEqualTo(new Outcome(0, "ok1", ""));
  }
}
