package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.common.failure.Failure;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.schema.ClientStateMessage;
import dev.classvault.proto.schema.LaunchResponseMessage;
import dev.classvault.proto.schema.LicenseFileMessage;
import dev.classvault.proto.schema.LicenseRecordMessage;
import dev.classvault.proto.schema.LicenseTermsMessage;
import dev.classvault.proto.wire.Message;
import dev.classvault.server.ClassServer;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A real launcher refuses a license with a required term that it does not support, from any source.
 */
class RequiredTermsIT {
  private static final String TERM = "a later term";
  private static final int FORMAT = 3;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private Publisher publisher;
  private ClassServer server;
  private SigningKey licenseKey;
  private LauncherLayout launcher;
  private LicenseFile license;
  private Path cache;

  @BeforeEach
  void publish() throws Exception {
    publisher = vault.publisher();
    Versions.pack(publisher, Versions.jar(vault, 1), APP, Names.DEFAULT_CHANNEL);
    TlsFolder tls = publisher.settings().tls();
    server =
        ClassServer.builder(Stores.open(vault.store().toString()))
            .tls(tls.chain(), tls.privateKey())
            .port(0)
            .start();
    launcher = publisher.launcher(APP, vault.newFolder());
    publisher.issue(LicenseRequest.of(APP, "Example Ltd", server.url()), launcher.license());
    license = LicenseFile.read(launcher.license());
    Keyring keys = new Keyring(publisher.settings().keys(), new Passphrase(() -> ""));
    licenseKey = new SigningKey(keys.secret(KeyRole.LICENSE));
    cache = vault.newFolder();
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  private Outcome launch() throws IOException {
    return vault.command(launcher.script()).env("CLASSVAULT_CACHE", cache.toString()).run();
  }

  private void assertRefused() throws IOException {
    Outcome outcome = launch();
    assertThat(outcome.stderr())
        .contains(
            "(Example Ltd) has the term \"" + TERM + "\"", "Get a newer classvault or launcher")
        .hasLineCount(2);
    assertThat(outcome.exitCode()).isEqualTo(Failure.SET_UP);
    assertThat(outcome.stdout()).isEmpty();
  }

  private byte[] withRequiredTerm(byte[] signedRecord) {
    LicenseRecordMessage record =
        Message.parse(
            new LicenseRecordMessage(),
            Signed.unverifiedPayload(Kind.LICENSE_RECORD, signedRecord));
    record.terms.requiredTerms.add(TERM);
    record.sequence++;
    return licenseKey.sign(Kind.LICENSE_RECORD, FORMAT, record.encode());
  }

  private void requireTermInStore() throws IOException {
    Path record = vault.store().resolve(StoreLayout.license(license.id()));
    Files.write(record, withRequiredTerm(Files.readAllBytes(record)));
  }

  @Test
  void inTheLicenseFile() throws IOException {
    String body = license.text().replaceAll("-----.*-----", "").strip();
    byte[] payload = Kind.LICENSE_FILE.unwrap(Base64.getMimeDecoder().decode(body));
    LicenseFileMessage file = Message.parse(new LicenseFileMessage(), payload);
    LicenseTermsMessage terms = license.verifiedTerms().toMessage();
    terms.requiredTerms.add(TERM);
    file.terms = licenseKey.sign(Kind.LICENSE_TERMS, FORMAT, terms.encode());
    String changed =
        Base64.getEncoder().encodeToString(Kind.LICENSE_FILE.wrap(FORMAT, file.encode()));
    Files.writeString(launcher.license(), license.text().replace(body, changed), US_ASCII);
    assertRefused();
  }

  @Test
  void fromAServer() throws IOException {
    requireTermInStore();
    assertRefused();
  }

  @Test
  void inABundle() throws IOException {
    launcher = publisher.bundle(launcher.license(), vault.newFolder()).layout();
    assertThat(launch().success()).contains("release 1");
    byte[] payload = Kind.LAUNCH.unwrap(Files.readAllBytes(launcher.bundledLaunch()));
    LaunchResponseMessage response = Message.parse(new LaunchResponseMessage(), payload);
    response.license = withRequiredTerm(response.license);
    Files.write(launcher.bundledLaunch(), Kind.LAUNCH.wrap(response.encode()));
    assertRefused();
  }

  @Test
  void fromAServerAfterALaunchUnderTheOldTerms() throws IOException {
    assertThat(launch().success()).contains("release 1");
    requireTermInStore();
    assertRefused();
  }

  @Test
  void inTheCache() throws IOException {
    assertThat(launch().success()).contains("release 1");
    server.close();
    Path file;
    try (Stream<Path> files = Files.walk(cache)) {
      file = files.filter(path -> path.endsWith(license.id() + ".state")).findAny().orElseThrow();
    }
    byte[] payload =
        EncryptedFile.decrypt(Kind.CLIENT_STATE, license.cacheKey(), Files.readAllBytes(file));
    ClientStateMessage state = Message.parse(new ClientStateMessage(), payload);
    state.terms.requiredTerms.add(TERM);
    Files.write(
        file, EncryptedFile.encrypt(Kind.CLIENT_STATE, FORMAT, license.cacheKey(), state.encode()));
    assertRefused();
  }
}
