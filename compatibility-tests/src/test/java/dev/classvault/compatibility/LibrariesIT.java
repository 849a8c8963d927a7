package dev.classvault.compatibility;

import static dev.classvault.compatibility.Program.LIBRARIES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.compatibility.Program.Extent;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class LibrariesIT {
  /** The first test case of the GCM specification. */
  private static final String BC_TAG = "BC 58e2fccefa7e3061367f1d57a4e7455a";

  @RegisterExtension static final ClassvaultExtension vault = new ClassvaultExtension();

  private static PackedApp allProtected;
  private static PackedApp publicLibraries;

  @BeforeAll
  static void pack() throws IOException {
    allProtected = LIBRARIES.pack(vault, Extent.EVERYTHING);
    publicLibraries = LIBRARIES.pack(vault, Extent.OWN_PACKAGE);
  }

  @Test
  void scannersFindTheExpectedResultsInThePlainJar() throws IOException {
    assertFinds(LIBRARIES.plain(vault), Checks.SCANS);
  }

  @Test
  void scannersFindTheSameWithEverythingProtected() throws IOException {
    assertFinds(allProtected.withColdCache().script(), Checks.SCANS);
  }

  @Test
  void scannersFindTheSameWithPublicLibraries() throws IOException {
    assertFinds(publicLibraries.withColdCache().bareJar(), Checks.SCANS);
  }

  @Test
  void scannersFindTheSameInAJarWithoutDirectoryEntries() throws IOException {
    Path jar = withoutDirectoryEntries(LIBRARIES.file());

    assertThat(run(vault.java("-jar", jar.toString()), "jersey")).isEqualTo("[]");
    assertFinds(vault.app("flat").protect("com.example").pack(jar).script(), Checks.SCANS);
  }

  @Test
  void protectedBouncyCastleWorksAsTheFirstProviderOnAColdCache() throws IOException {
    // Jersey runs second, so its classes are fetched and decrypted with the provider in place.
    Map<String, String> results = Map.of("jce", BC_TAG, "jersey", Checks.SCANS.get("jersey"));

    assertFinds(LIBRARIES.plain(vault), results);
    assertFinds(allProtected.withColdCache().script(), results);
  }

  @Test
  void publicBouncyCastleIsItsSignedJarByteForByte() throws IOException {
    String digest = run(LIBRARIES.plain(vault), "jce-jar");

    assertThat(digest).matches("\\p{XDigit}{64}");
    assertFinds(publicLibraries.withColdCache().script(), Map.of("jce", BC_TAG, "jce-jar", digest));
  }

  @Test
  void sqliteAndJavaFxCallTheirNativeCode() throws IOException {
    Map<String, String> results = Map.of("sqlite", "42", "javafx", "12x5");

    assertFinds(LIBRARIES.plain(vault), results);
    assertFinds(allProtected.script(), results);
    assertFinds(publicLibraries.script(), results);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void lazysodiumLoadsItsNativeCodeFromItsOwnJar() throws IOException {
    Map<String, String> sha256OfAbc =
        Map.of("lazysodium", "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD");

    assertFinds(LIBRARIES.plain(vault), sha256OfAbc);
    assertFinds(publicLibraries.script(), sha256OfAbc);
    assertFinds(allProtected.script(), sha256OfAbc);
  }

  private static void assertFinds(Command command, Map<String, String> expected)
      throws IOException {
    assertThat(Checks.run(Machine.fresh(vault).hosting(command), expected.keySet()))
        .containsExactlyInAnyOrderEntriesOf(expected);
  }

  private static String run(Command command, String check) throws IOException {
    return Checks.run(Machine.fresh(vault).hosting(command), List.of(check)).get(check);
  }

  /** The copy has the same lib folder beside it. */
  private static Path withoutDirectoryEntries(Path jar) throws IOException {
    Path copy = vault.newFolder().resolve(jar.getFileName());
    Files.createSymbolicLink(copy.resolveSibling("lib"), jar.resolveSibling("lib"));
    try (var in = new ZipFile(jar.toFile());
        var out = new ZipOutputStream(Files.newOutputStream(copy))) {
      for (ZipEntry entry : Collections.list(in.entries())) {
        if (!entry.isDirectory()) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          in.getInputStream(entry).transferTo(out);
        }
      }
    }
    return copy;
  }
}
