package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The client's jar as a named module. */
class ModulePathIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path scratch;

  /** Compiles the module {@code host}, and returns what javac says. */
  private String compileHost(String body) throws IOException {
    Path descriptor =
        Files.writeString(
            scratch.resolve("module-info.java"), "module host { requires dev.classvault.client; }");
    Path main =
        Files.writeString(
            scratch.resolve("Main.java"),
            """
            package host;
            import dev.classvault.client.Classvault;
            import java.nio.file.*;
            public class Main { public static void main(String[] args) throws Exception { %s } }
            """
                .formatted(body));
    StringWriter said = new StringWriter();
    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(
            new PrintWriter(said),
            new PrintWriter(said),
            "--release=17",
            "--module-path=" + Programs.clientJar(),
            "-d",
            scratch.resolve("host").toString(),
            descriptor.toString(),
            main.toString());
    return said.toString();
  }

  @Test
  void hostOnTheModulePathLoadsClassesAndResources() throws IOException {
    PackedApp app =
        vault
            .app("plugin")
            .library()
            .pack(
                new JarBuilder(scratch)
                    .sources(
                        "package p; public class P { public String toString() { return \"P\"; } }")
                    .file("p/note.txt", "note")
                    .jar("plugin.jar"));
    String host =
        """
        try (var plugin = Classvault.withLicense(Path.of(args[0])).cache(Path.of(args[1])).open()) {
          System.out.print(Classvault.class.getModule().getName()
              + " " + plugin.loadClass("p.P").getConstructor().newInstance()
              + " " + new String(plugin.getResource("p/note.txt").openStream().readAllBytes()));
        }
        """;
    assertThat(compileHost(host)).isEmpty();

    String modules = Programs.clientJar() + File.pathSeparator + scratch.resolve("host");
    assertThat(
            vault
                .java("--limit-modules=host,jdk.crypto.ec", "-p", modules, "-m", "host/host.Main")
                .args(app.license().toString(), app.cache().toString())
                .run()
                .success())
        .isEqualTo("dev.classvault.client P note");
  }

  @Test
  void hostCannotCompileAgainstAnInternalPackage() throws IOException {
    assertThat(compileHost("dev.classvault.client.jvm.LauncherScope.enter();"))
        .contains("package dev.classvault.client.jvm is not visible");
  }
}
