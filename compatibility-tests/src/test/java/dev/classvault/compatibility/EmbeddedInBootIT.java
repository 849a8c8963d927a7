package dev.classvault.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.client.Classvault;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The embedding API as a nested jar of a running Spring Boot application. */
class EmbeddedInBootIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path scratch;

  @Test
  void pluginLoadsAndSeesTheHostsClasses() throws Exception {
    Path classes = Files.createDirectories(scratch.resolve("plugin"));
    Path source =
        Files.writeString(
            scratch.resolve("Plugin.java"),
            """
        package dev.example;
        public class Plugin implements Runnable {
          public static final boolean HOST = Plugin.class.getClassLoader().getResource("org/springframework/core/") != null;
          public void run() {}
        }
        """);
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "--release",
                    "17",
                    "-d",
                    classes.toString(),
                    source.toString()))
        .isZero();
    Files.writeString(classes.resolve("dev/example/note.txt"), "sealed");
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services")).resolve("java.lang.Runnable"),
        "dev.example.Plugin");
    PackedApp plugin = vault.app("plugin").library().pack(classes);

    String output =
        vault
            .java("-jar", host().toString(), plugin.license().toString(), plugin.cache().toString())
            .run()
            .success();
    assertThat(output).contains("plugin: 1 sealed true true");
  }

  /** The shop, with the client among its libraries and another start class. */
  private Path host() throws Exception {
    Path host = Files.copy(Program.SHOP_BOOT_3.file(), scratch.resolve("host.jar"));
    String start = BootHost.class.getName();
    try (FileSystem jar = FileSystems.newFileSystem(host, Map.of("noCompression", true));
        InputStream bytes = BootHost.class.getResourceAsStream("BootHost.class")) {
      Files.copy(
          Path.of(Classvault.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
          jar.getPath("BOOT-INF/lib/client.jar"));
      Path startClass = jar.getPath("BOOT-INF/classes", start.replace('.', '/') + ".class");
      Files.createDirectories(startClass.getParent());
      Files.copy(bytes, startClass);
      Path manifest = jar.getPath(JarFile.MANIFEST_NAME);
      Files.writeString(
          manifest,
          Files.readString(manifest).replaceFirst("Start-Class: \\S+", "Start-Class: " + start));
    }
    return host;
  }
}
