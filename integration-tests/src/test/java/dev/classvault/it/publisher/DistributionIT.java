package dev.classvault.it.publisher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.tool.work.Directories;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Unzips the distribution elsewhere, and runs the manual's commands from it through a link. */
class DistributionIT {
  private static final Path CHECKOUT = Path.of("..").toAbsolutePath();
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");

  @RegisterExtension static final ClassvaultExtension vault = new ClassvaultExtension();

  private static Path top;

  @BeforeAll
  static void unzip() throws IOException {
    Path folder = vault.newFolder().resolve("with some spaces");
    Path zipFile = Path.of(System.getProperty("classvault.zip"));
    try (FileSystem zip =
            FileSystems.newFileSystem(zipFile, Map.of("enablePosixFileAttributes", true));
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path file = folder.resolve(entry.toString().substring(1));
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(
            Files.copy(entry, file), Files.getPosixFilePermissions(entry));
      }
    }
    assertThat(Directories.names(folder)).hasSize(1);
    top = folder.resolve(Directories.names(folder).get(0));
  }

  /** Runs the page's shell blocks in one shell, but for lines that are not to the point. */
  private static Outcome runPage(String page, Predicate<String> wanted) throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String script =
        BLOCK
            .matcher(Files.readString(top.resolve(page)))
            .results()
            .flatMap(block -> block.group(1).replace("\\\n", " ").lines())
            .filter(wanted)
            .map(
                line ->
                    line.endsWith("&")
                        ? line
                            + " trap \"kill $!\" EXIT; until (: </dev/tcp/127.0.0.1/8443) 2>/dev/null; do kill -0 $!; sleep 0.1; done"
                        : line)
            .collect(Collectors.joining("\n"))
            .replace("8443", String.valueOf(port));
    Path work = Files.createDirectories(vault.newFolder().resolve("my work/bin")).getParent();
    Files.createSymbolicLink(
        work.resolve("bin/classvault"),
        work.resolve("bin").relativize(top.resolve("bin/classvault")));
    Files.copy(CHECKOUT.resolve("examples/hello/target/hello.jar"), work.resolve("app.jar"));
    return vault
        .command(Path.of("bash"))
        .args("-ec", script)
        .directory(work)
        .env("PATH", work.resolve("bin") + File.pathSeparator + System.getenv("PATH"))
        .env("CLASSVAULT_HOME", work.resolve("home").toString())
        .env("CLASSVAULT_CACHE", work.resolve("cache").toString())
        .timeout(Duration.ofMinutes(5))
        .run();
  }

  @Test
  void readmeCommandsTryAndPublishTheExample() throws IOException {
    Outcome outcome = runPage("README.md", line -> line.matches("((bin/)?classvault |dist/).*"));
    assertThat(outcome.success().lines()).filteredOn("Hello, world!"::equals).hasSize(2);
  }

  @Test
  void walkThroughRunsFromInitToARefusedCustomer() throws IOException {
    Outcome outcome = runPage("docs/publishing.md", line -> true);
    assertThat(outcome.success().lines()).filteredOn("Hello, world!"::equals).hasSize(2);
    assertThat(outcome.stdout()).contains("exit code 77", "0 faults");
    assertThat(outcome.stderr())
        .contains(
            "Next: classvault pack",
            "Next: classvault license issue",
            "Next: classvault launcher",
            "shop is at epoch 2")
        .doesNotContainIgnoringCase("warning");
  }

  @Test
  void completionLoadsInBash() throws IOException {
    Outcome outcome =
        vault
            .command(Path.of("bash"))
            .args(
                "-c",
                "source \"$0\" && complete -p classvault",
                top.resolve("completion/classvault.bash").toString())
            .run();
    assertThat(outcome.success()).contains("_complete_classvault");
    assertThat(top.resolve("bin/classvault.cmd")).content().contains("\r\n");
  }

  @Test
  void everyBundledLibraryHasItsLicenseNamed() throws IOException {
    List<String> named =
        Pattern.compile("(?m)^.{29} ([a-z][a-z0-9.]+)  ")
            .matcher(Files.readString(top.resolve("licenses/THIRD-PARTY.txt")))
            .results()
            .map(row -> row.group(1).replace('.', '/') + "/")
            .toList();
    try (ZipFile jar = new ZipFile(top.resolve("lib/classvault.jar").toFile())) {
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(
                      name ->
                          name.endsWith(".class") && named.stream().noneMatch(name::startsWith)))
          .allMatch(name -> name.startsWith("dev/classvault/"));
    }
    assertThat(top.resolve("licenses"))
        .isDirectoryRecursivelyContaining("glob:**/bcprov*/META-INF/LICENSE*");
  }
}
