package dev.classvault.it.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import dev.classvault.server.monitor.AccessRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExtensionIT {
  private static final String ECHO =
      """
      package com.example;
      public class Echo {
        public static void main(String[] args) throws Exception {
          System.out.println("%s " + String.join(",", args) + " " + System.getProperty("p") + " " + System.getenv("V"));
          System.in.transferTo(System.out);
          System.exit(3);
        }
      }
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private Path jar(String version) throws IOException {
    return new JarBuilder(vault.newFolder())
        .main("com.example.Echo")
        .sources(ECHO.replace("%s", version))
        .jar("echo.jar");
  }

  @Test
  void runPassesArgumentsOptionsEnvironmentAndStdinByScriptAndByJar() throws IOException {
    PackedApp app = vault.pack(jar("one"));

    for (var command : List.of(app.script(), app.bareJar())) {
      assertThat(command.args("a b", "c").jvmOptions("-Dp=1").env("V", "2").stdin("typed").run())
          .isEqualTo(new Outcome(3, "one a b,c 1 2\ntyped", ""));
    }
    assertThat(vault.requests()).extracting(AccessRecord::licenseId).containsOnly(app.licenseId());
  }

  @Test
  void packAgainIsWhatTheNextLaunchRuns() throws IOException {
    PackedApp app = vault.pack(jar("one"));
    assertThat(app.script().run().stdout()).startsWith("one");

    vault.pack(jar("two"));

    assertThat(app.script().run().stdout()).startsWith("two");
  }

  @Test
  void loaderDefinesTheProtectedClassOnceTheServerIsBack() throws Exception {
    PackedApp app = vault.app("app").library().pack(jar("one"));
    vault.stopServer();
    assertThatThrownBy(app::loader).hasMessageContaining("localhost");

    vault.restartServer();

    ClassLoader loader = app.loader();
    assertThat(loader.loadClass("com.example.Echo").getClassLoader()).isSameAs(loader);
  }

  @Test
  void awaitOutputPastItsTimeoutFailsAndEndsTheProcess() throws IOException {
    Running running =
        vault.java("-jar", jar("one").toString()).timeout(Duration.ofSeconds(1)).start();

    assertThatThrownBy(() -> running.awaitOutput("never"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("within 1000 ms");
    assertThat(running.process().isAlive()).isFalse();
  }

  @Test
  void afterEachEndsProcessesAndDeletesTheKeys() throws IOException {
    ClassvaultExtension inner = new ClassvaultExtension();
    inner.beforeEach(null);
    Running running = inner.pack(jar("one")).script().start().awaitOutput("one");
    Path home = inner.home();

    inner.afterEach(null);

    assertThat(running.process().isAlive()).isFalse();
    assertThat(home).doesNotExist();
  }

  @Test
  void extensionOnTheClassPathAddsNoFileSystem() {
    assertThat(FileSystemProvider.installedProviders())
        .extracting(FileSystemProvider::getScheme)
        .containsExactlyInAnyOrder("file", "jar", "jrt");
  }
}
