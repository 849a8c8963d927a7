package dev.classvault.it.packing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.proto.crypto.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The command refuses bad input with two lines and its exit code, and leaves the store alone. */
class BadInputIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  private static final String MAIN =
      "package com.example; public class Main { public static void main(String[] args) {} }";

  @TempDir static Path folder;
  private static Path good;

  @BeforeAll
  static void publish() throws IOException {
    good = new JarBuilder(folder).main("com.example.Main").sources(MAIN).jar("good.jar");
    VAULT.pack(good);
  }

  private static Map<Path, Hash> stored() throws IOException {
    Map<Path, Hash> hashes = new HashMap<>();
    try (Stream<Path> paths = Files.walk(VAULT.store())) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        hashes.put(file, Hash.of(Files.readAllBytes(file)));
      }
    }
    return hashes;
  }

  private static Outcome pack(Path input, String... options) throws IOException {
    return Programs.classvault(VAULT, "pack", input.toString(), "--app", "app").args(options).run();
  }

  private static void assertRefused(int exitCode, String cause, Path input, String... options)
      throws IOException {
    Map<Path, Hash> before = stored();

    Outcome outcome = pack(input, options);

    assertThat(outcome.stderr()).startsWith("classvault: ").contains(cause).hasLineCount(2);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.stdout()).isEmpty();
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void packOfWhatIsNoWholeJarIsBadData() throws IOException {
    byte[] bytes = Files.readAllBytes(good);

    assertRefused(Failure.BAD_DATA, "no jar or folder", folder.resolve("absent.jar"));
    assertRefused(
        Failure.BAD_DATA,
        "page.jar is not a jar",
        Files.writeString(folder.resolve("page.jar"), "<html>"));
    assertRefused(
        Failure.BAD_DATA,
        "cut short",
        Files.write(folder.resolve("cut.jar"), Arrays.copyOf(bytes, bytes.length - 30)));
  }

  @Test
  void packWithAFolderInItsClassPathNamesBothRemedies() throws IOException {
    Path jar =
        new JarBuilder(folder)
            .main("com.example.Main")
            .manifest("Class-Path: conf/")
            .sources(MAIN)
            .jar("conf.jar");

    assertRefused(
        Failure.USAGE, "as a further input to pack your files, or as --class-path conf/", jar);
  }

  @Test
  void packWithAWildcardThatTheShellExpandedPacksNoneOfTheCustomersJars() throws IOException {
    String first = new JarBuilder(folder).jar("drivers/a.jar").toString();
    String second = new JarBuilder(folder).jar("drivers/b.jar").toString();

    assertRefused(Failure.USAGE, "drivers/*'", good, "--class-path", first, second);
  }

  @Test
  void packOfAJarWithADamagedEntryIsBadData() throws IOException {
    byte[] noise = new byte[100_000];
    new Random(1).nextBytes(noise);
    Path jar =
        new JarBuilder(folder)
            .main("com.example.Main")
            .sources(MAIN)
            .file("data", noise)
            .jar("flipped.jar");
    byte[] bytes = Files.readAllBytes(jar);
    bytes[60_000] ^= 1;

    assertRefused(Failure.BAD_DATA, "does not match its checksum", Files.write(jar, bytes));
  }

  @Test
  void packOfWhatCouldNotStartIsBadData() throws IOException {
    assertRefused(
        Failure.BAD_DATA,
        "names no main class",
        new JarBuilder(folder).sources(MAIN).jar("library.jar"));
    assertRefused(
        Failure.BAD_DATA,
        "Quarkus",
        new JarBuilder(folder)
            .main("io.quarkus.bootstrap.runner.QuarkusEntryPoint")
            .jar("quarkus-run.jar"));
  }

  @Test
  void packWithAnOptionThatCannotHoldIsAUsageError() throws IOException {
    assertRefused(Failure.USAGE, "matches no class", good, "--protect", "com.exampel");
    assertRefused(Failure.USAGE, "adds an agent", good, "--jvm-option", "-javaagent:a.jar");
    assertRefused(Failure.USAGE, "Unrecognized VM option", good, "--jvm-option", "-XX:+UseG1CG");
  }

  @Test
  void packWithAMissingClassPathEntryWarnsAndPublishes() throws IOException {
    Outcome outcome =
        pack(
            new JarBuilder(folder)
                .main("com.example.Main")
                .manifest("Class-Path: lib/gone.jar")
                .sources(MAIN)
                .jar("thin.jar"));

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.stderr()).contains("thin.jar lists lib/gone.jar");
  }

  @Test
  void launchOfAMainClassForANewerJavaNamesThatJava() throws IOException {
    byte[] main =
        Files.readAllBytes(
            new JarBuilder(folder)
                .sources(MAIN)
                .folder("classes")
                .resolve("com/example/Main.class"));
    main[7] = 44 + 70;
    Path jar =
        new JarBuilder(folder)
            .main("com.example.Main")
            .file("com/example/Main.class", main)
            .jar("future.jar");

    Outcome outcome = VAULT.app("future").pack(jar).script().run();

    assertThat(outcome.exitCode()).isEqualTo(Failure.SET_UP);
    assertThat(outcome.stderr()).contains("Java 70").hasLineCount(2);
  }
}
