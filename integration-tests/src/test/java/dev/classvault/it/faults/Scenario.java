package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.ClassvaultException;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.server.ClassServer;
import dev.classvault.server.ServerBuilder;
import dev.classvault.store.Stores;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.release.PublishResult;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A publisher of the {@link Sample} for each test, with ways to make customers and servers. */
abstract class Scenario {
  static final String APP = "shop";

  @TempDir static Path sources;
  private static Sample sample;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  @BeforeAll
  static void compile() throws IOException {
    sample = new Sample(sources);
  }

  @AfterEach
  final void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  final <T extends AutoCloseable> T closing(T resource) {
    opened.push(resource);
    return resource;
  }

  /** With everything protected. */
  final StoredRelease publish(int version) throws IOException {
    return publish(version, List.of(), List.of(), null);
  }

  final StoredRelease publish(
      int version, List<String> protect, List<String> jvmOptions, PackRequest.Training training)
      throws IOException {
    PackRequest request =
        PackRequest.builder()
            .mainClass(Sample.MAIN)
            .library(true)
            .protect(protect)
            .jvmOptions(jvmOptions)
            .training(training)
            .build(sample.jars(version));
    PublishResult published =
        vault.publisher().pack(request, APP, Names.DEFAULT_CHANNEL, Integer.toString(version));
    return new StoredRelease(vault.store(), published.release());
  }

  /** A program with these statements as its main method. */
  final JarBuilder program(String body, String... otherSources) throws IOException {
    List<String> all = new ArrayList<>(List.of(otherSources));
    all.add(
        "package acme; public class Main { public static void main(String[] args) throws Exception { %s } }"
            .formatted(body));
    return new JarBuilder(vault.newFolder()).main("acme.Main").sources(all.toArray(String[]::new));
  }

  /** Of the extension's own server. */
  final Customer customer() throws IOException {
    return customer(terms(vault.serverUrl()));
  }

  final Customer customer(LicenseRequest terms) throws IOException {
    LauncherLayout launcher = vault.publisher().launcher(terms.app(), vault.newFolder());
    String id = vault.publisher().issue(terms, launcher.license()).terms().id();
    return new Customer(vault, launcher, id, vault.newFolder());
  }

  static LicenseRequest terms(String... servers) {
    return LicenseRequest.of(APP, "Example Ltd", servers);
  }

  /** Another server for the same store. */
  final ServerBuilder server() throws IOException {
    return server(vault.publisher().settings().tls());
  }

  final ServerBuilder server(TlsFolder tls) throws IOException {
    return ClassServer.builder(Stores.open(vault.store().toString()))
        .tls(tls.chain(), tls.privateKey());
  }

  /** A server whose responses a test can spoil. */
  final Front front() throws IOException, GeneralSecurityException {
    ClassServer origin =
        closing(ClassServer.builder(Stores.open(vault.store().toString())).plainHttp().start());
    return closing(new Front(vault.publisher().settings().tls(), origin.port()));
  }

  /** Seals the folders until the test ends, and gives the command to run a launch by. */
  final String[] readOnly(Path... folders) throws IOException {
    for (Path folder : folders) {
      closing(() -> ReadOnly.setWritable(folder, true));
    }
    return ReadOnly.seal(vault, folders);
  }

  static String url(int port) {
    return "https://localhost:" + port;
  }

  /** The product's own words: a cause and a remedy, and nothing of the application. */
  static void assertStopped(Outcome outcome, int exitCode, String cause) {
    assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(exitCode);
    assertThat(outcome.stdout()).isEmpty();
    assertThat(outcome.stderr())
        .startsWith("classvault: ")
        .contains(cause)
        .doesNotContain("Exception")
        .hasLineCount(2);
  }

  static void assertRefused(ThrowingCallable opening, int exitCode, String cause) {
    assertThatThrownBy(opening)
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            ClassvaultException.class, e -> assertThat(e.exitCode()).isEqualTo(exitCode));
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** Waits for the end of the process that a launch has detached, if there is one. */
  static void awaitDetached(Customer customer) throws Exception {
    String jar = customer.launcher().jar().toRealPath().toString();
    await(
        "the detached process",
        () ->
            ProcessHandle.allProcesses()
                .noneMatch(process -> process.info().commandLine().orElse("").contains(jar)));
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(4));
    while (!condition.call()) {
      assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
      Thread.sleep(20);
    }
  }
}
