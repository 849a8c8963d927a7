package dev.classvault.tool;

import static dev.classvault.tool.PublisherFixture.APP;
import static dev.classvault.tool.PublisherFixture.STABLE;
import static dev.classvault.tool.PublisherFixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.tool.input.Zip;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.tls.TlsFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest extends PublisherTestBase {
  @TempDir Path elsewhere;

  private Path master() {
    return fixture.settings().keys().resolve("master.key");
  }

  private void packWith(String passphrase) throws IOException {
    new Publisher(fixture.settings().withPassphrase(() -> passphrase), fixture.store)
        .pack(PublisherFixture.request(fixture.input("2")), APP, STABLE, "2");
  }

  @Test
  void initWhenKeysExistRefusesAndKeepsThem() throws IOException {
    byte[] before = Files.readAllBytes(master());
    assertFails(
        Failure.SetUp.class, "never overwritten", () -> fixture.publisher().init(List.of(), false));
    assertThat(master()).hasBinaryContent(before);
  }

  @Test
  void initOnAnotherPublishersStoreMakesNoKeys() {
    PublisherSettings other = PublisherSettings.at(fixture.folder.resolve("other"));
    assertFails(
        Failure.SetUp.class,
        "has a publisher already",
        () -> new Publisher(other, fixture.store).init(List.of(), false));
    assertThat(other.keys()).doesNotExist();
  }

  @Test
  void packWithAnotherPublishersKeysIsRefused() throws IOException {
    PublisherFixture other = new PublisherFixture(fixture.folder.resolve("other"));
    assertFails(
        Failure.BadData.class,
        "another publisher's",
        () ->
            new Publisher(other.settings(), fixture.store)
                .pack(PublisherFixture.request(fixture.input("1")), APP, STABLE, null));
  }

  @Test
  void packOfAFolderThatHoldsTheKeysIsRefused() throws IOException {
    assertRefusedAsSecret(Zip.app().write(elsewhere.resolve("app.jar")), fixture.folder);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void packOfAFolderThatLinksToTheKeysIsRefused() throws IOException {
    Path keys = fixture.settings().keys();
    for (Path target : List.of(keys, keys.resolve("root.key"))) {
      Path classes = Zip.app().extract(Files.createTempDirectory(elsewhere, "classes"));
      Files.createSymbolicLink(classes.resolve("conf"), target);
      assertRefusedAsSecret(classes);
    }
  }

  @Test
  void packOfAJarWhoseClassPathListsTheKeysIsRefused() throws IOException {
    Zip app = Zip.app("Class-Path: " + fixture.settings().keys().toUri());
    PackRequest request =
        PackRequest.builder().build(List.of(app.write(elsewhere.resolve("app.jar"))));
    assertFails(
        Failure.Usage.class,
        "lists the folder",
        () -> fixture.publisher().pack(request, APP, STABLE, null));
  }

  private void assertRefusedAsSecret(Path... inputs) {
    assertFails(
        Failure.Usage.class,
        "must never reach a customer",
        () ->
            fixture
                .publisher()
                .pack(PackRequest.builder().build(List.of(inputs)), APP, STABLE, null));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keysAndLicensesAreTheirOwnersAlone() throws IOException {
    fixture.pack("1");
    Path license = fixture.folder.resolve("a.license");
    fixture
        .publisher()
        .revoke(fixture.publisher().issue(PublisherFixture.terms(), license).terms().id());
    List<Path> secrets =
        new ArrayList<>(
            List.of(license, fixture.settings().tls().privateKey(), fixture.settings().keys()));
    try (Stream<Path> files = Files.walk(fixture.settings().keys())) {
      files.filter(Files::isRegularFile).forEach(secrets::add);
    }
    for (Path secret : secrets) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
          .as(secret.toString())
          .endsWith("------");
    }
  }

  @Test
  void passphraseSealsChangesAndUnsealsWithoutChangingTheKeys() throws IOException {
    LicenseFile license = fixture.issue();
    byte[] plain = Files.readAllBytes(master());
    fixture.publisher().changePassphrase(() -> "caf\u00e9");
    assertFails(Failure.SetUp.class, "does not open", () -> packWith("cafe"));
    assertThat(fixture.faults()).as("verify asks for no passphrase").isEmpty();
    packWith("cafe\u0301");
    assertThat(fixture.launch(license)).isEqualTo("2");

    new Publisher(fixture.settings().withPassphrase(() -> "caf\u00e9")).changePassphrase(null);
    assertThat(master()).hasBinaryContent(plain);
  }

  @Test
  void keyFileWithAnyByteFlippedIsRefused() throws IOException {
    byte[] good = Files.readAllBytes(master());
    for (int i = 0; i < good.length; i++) {
      byte[] bad = good.clone();
      bad[i] ^= 2;
      Files.write(master(), bad);
      assertFails(
          Failure.BadData.class, i == 2 ? "has format 3" : "is damaged", () -> fixture.pack("1"));
    }
  }

  @Test
  void dailyWorkNeedsNoRootKey() throws IOException {
    Path safe =
        Files.move(fixture.settings().keys().resolve("root.key"), fixture.folder.resolve("safe"));
    fixture.pack("1");
    LicenseFile license = fixture.issue();
    fixture.publisher().rotate(APP);
    assertFails(
        Failure.SetUp.class, "root.key, which is missing", () -> fixture.replaceSigningKeys(null));
    fixture.replaceSigningKeys(safe);
    assertThat(fixture.launch(license)).isEqualTo("1");
  }

  @Test
  void reissuedCertificateChainsToTheAuthorityInOldLicenses() throws Exception {
    byte[] authority = fixture.issue().verifiedTerms().authority();
    fixture.publisher().reissueTls(List.of("B\u00fccher.Example", "192.0.2.7", "*.example.org"));

    TlsFolder tls = fixture.settings().tls();
    CertificateFactory x509 = CertificateFactory.getInstance("X.509");
    X509Certificate server =
        (X509Certificate)
            x509.generateCertificate(new ByteArrayInputStream(Files.readAllBytes(tls.chain())));
    server.verify(x509.generateCertificate(new ByteArrayInputStream(authority)).getPublicKey());
    assertThat(server.getNotAfter().toInstant()).isEqualTo(fixture.now.plus(Duration.ofDays(730)));
    assertThat(tls.hosts()).contains("localhost", "xn--bcher-kva.example", "192.0.2.7");
    assertThat(List.of("a.example.org", "[::1]", "LOCALHOST")).noneMatch(tls::lacks);
    assertThat(List.of("example.org", "apps.example.com")).allMatch(tls::lacks);
  }

  @Test
  void reissueNeverOverwritesACertificateFromAnotherAuthority() throws IOException {
    Path foreign = new PublisherFixture(fixture.folder.resolve("other")).settings().tls().chain();
    Files.copy(foreign, fixture.settings().tls().chain(), StandardCopyOption.REPLACE_EXISTING);
    assertFails(
        Failure.SetUp.class, "another authority", () -> fixture.publisher().reissueTls(List.of()));
    assertThat(fixture.settings().tls().chain()).hasSameBinaryContentAs(foreign);
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://example.com", "example.com:8443", "", "a b"})
  void hostThatIsNoNameIsRefused(String host) {
    assertFails(
        Failure.Usage.class,
        "not a host name",
        () -> fixture.publisher().reissueTls(List.of(host)));
  }

  @Test
  void reissueNeverOverwritesAKeyWhoseCertificateIsLost() throws IOException {
    TlsFolder tls = fixture.settings().tls();
    String key = Files.readString(tls.privateKey());
    Files.delete(tls.chain());
    assertFails(
        Failure.SetUp.class, "missing or damaged", () -> fixture.publisher().reissueTls(List.of()));
    assertThat(tls.privateKey()).hasContent(key);
  }

  @Test
  void startStoreForKeysThatHavePublishedMustBeMeant() throws IOException {
    fixture.pack("1");
    Path empty = fixture.folder.resolve("unmounted");
    try (Publisher publisher = new Publisher(fixture.settings().withStore(empty.toString()))) {
      assertFails(Failure.SetUp.class, "refuse every license", () -> publisher.startStore(false));
      assertThat(empty).isEmptyDirectory();
      assertThat(publisher.startStore(true)).isTrue();
      assertThat(publisher.startStore(false)).isFalse();
    }
  }
}
