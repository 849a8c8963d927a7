package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Outcome;
import dev.classvault.server.ClassServer;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.tls.CertificateAuthority;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TlsIT extends Scenario {
  private CertificateAuthority stranger;

  @BeforeEach
  void publish() throws IOException {
    publish(1);
    stranger = new CertificateAuthority(CertificateAuthority.newKey());
  }

  private TlsFolder certified(CertificateAuthority authority, String host, Instant from)
      throws IOException {
    TlsFolder folder = new TlsFolder(vault.newFolder());
    folder.issue(authority, authority.selfSignedCertificate(Instant.now()), List.of(host), from);
    return folder;
  }

  private CertificateAuthority publishers() throws IOException {
    PublisherSettings settings = vault.publisher().settings();
    Keyring keys = new Keyring(settings.keys(), new Passphrase(settings.passphrase()));
    return new CertificateAuthority(keys.secret(KeyRole.AUTHORITY));
  }

  private Customer customerOf(TlsFolder tls) throws IOException {
    return customer(terms(url(closing(server(tls).start()).port())));
  }

  @Test
  void publishersCertificateIsAcceptedForItsOwnHostOnly() throws Exception {
    assertThat(customerOf(certified(publishers(), "localhost", Instant.now())).readAll()).isOne();
    assertRefused(
        customerOf(certified(publishers(), "other.example", Instant.now()))::readAll,
        69,
        "its certificate is not accepted: No subject alternative DNS name matching localhost");
  }

  @Test
  void strangersCertificateIsRefusedBeforeTheTokenIsSent() throws Exception {
    List<AccessRecord> requests = new CopyOnWriteArrayList<>();
    ClassServer server =
        closing(
            server(certified(stranger, "localhost", Instant.now()))
                .onRequest(requests::add)
                .start());

    assertRefused(customer(terms(url(server.port())))::readAll, 69, "certificate is not accepted");
    assertThat(requests).isEmpty();
  }

  @Test
  void chainToTheJvmsTrustStoreIsAccepted() throws Exception {
    assertThat(launchTrusting(certified(stranger, "localhost", Instant.now())).success())
        .isEqualTo(Sample.output(1));
  }

  @Test
  void chainToTheJvmsTrustStoreIsRefusedForAnotherHost() throws Exception {
    assertStopped(
        launchTrusting(certified(stranger, "other.example", Instant.now())),
        69,
        "No subject alternative DNS name matching localhost");
  }

  private Outcome launchTrusting(TlsFolder tls) throws Exception {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setCertificateEntry(
        "authority", Front.certificates(tls.folder().resolve("authority.crt"))[0]);
    Path file = tls.folder().resolve("trust.jks");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, new char[0]);
    }
    return customerOf(tls).script().jvmOptions("-Djavax.net.ssl.trustStore=" + file).run();
  }
}
