package dev.classvault.it.harness;

import dev.classvault.client.Classvault;
import dev.classvault.common.process.ShellQuoting;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** The programs that tests run beside protected ones. */
public final class Programs {
  private Programs() {}

  /** {@code java -jar} on an unprotected jar. */
  public static Command plain(ClassvaultExtension vault, Path jar) {
    return vault.java("-jar", jar.toString());
  }

  /** The classvault command, on the extension's keys and store, with a cache of its own. */
  public static Command classvault(ClassvaultExtension vault, String... arguments)
      throws IOException {
    return plain(vault, Path.of(System.getProperty("classvault.jar")))
        .args(arguments)
        .env("CLASSVAULT_HOME", vault.home().toString())
        .env("CLASSVAULT_CACHE", vault.home().resolveSibling("cache").toString());
  }

  /** The command on a terminal of its own, by util-linux's script. Its stdout is the screen. */
  public static Command onTerminal(ClassvaultExtension vault, Command command) {
    ProcessBuilder inner = command.processBuilder();
    String line =
        inner.command().stream().map(ShellQuoting::quote).collect(Collectors.joining(" "));
    Command outer = vault.command(Path.of("script")).args("-qec", "exec " + line, "/dev/null");
    inner.environment().forEach(outer::env);
    return outer.env("SHELL", "/bin/sh");
  }

  /** The jar of the launcher and the embedding API. */
  public static Path clientJar() {
    return Path.of(
        URI.create(
            Classvault.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** A real program that the build fetched, by its artifact's name. */
  public static Path fetched(String artifact) {
    return Path.of(System.getProperty("classvault.programs"), artifact + ".jar");
  }
}
