package dev.classvault.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.server.transport.CertificateReloader;
import java.io.IOException;
import java.math.BigInteger;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsTest extends ServerFixture {
  private Path chain() {
    return folder.resolve("server.crt");
  }

  private Path key() {
    return folder.resolve("server.key");
  }

  /** Writes a self-signed certificate of 90 days, and its key. */
  private X509Certificate issue(String algorithm, int daysLeft, boolean pkcs8) throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    Instant end = Instant.now().plus(Duration.ofDays(daysLeft));
    X500Name name = new X500Name("CN=localhost");
    X509CertificateHolder holder =
        new JcaX509v3CertificateBuilder(
                name,
                BigInteger.ONE,
                Date.from(end.minus(Duration.ofDays(90))),
                Date.from(end),
                name,
                pair.getPublic())
            .build(
                new JcaContentSignerBuilder(
                        algorithm.equals("EC") ? "SHA256withECDSA" : "SHA256withRSA")
                    .build(pair.getPrivate()));
    write(chain(), holder);
    write(key(), pkcs8 ? new JcaPKCS8Generator(pair.getPrivate(), null) : pair.getPrivate());
    return new JcaX509CertificateConverter().getCertificate(holder);
  }

  private static void write(Path file, Object item) throws IOException {
    try (JcaPEMWriter writer = new JcaPEMWriter(Files.newBufferedWriter(file))) {
      writer.writeObject(item);
    }
  }

  private Socket connectTrusting(X509Certificate trusted) throws Exception {
    KeyStore anchors = KeyStore.getInstance("PKCS12");
    anchors.load(null, null);
    anchors.setCertificateEntry("server", trusted);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(anchors);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context.getSocketFactory().createSocket("localhost", server.port());
  }

  /** A bulk download by a client that trusts only this certificate. */
  private List<Hash> download(X509Certificate trusted) throws Exception {
    try (Socket socket = connectTrusting(trusted)) {
      socket
          .getOutputStream()
          .write(bulkRequest("HTTP/1.0", release.blocks()).getBytes(ISO_8859_1));
      return hashesIn(body(socket));
    } catch (SSLHandshakeException untrusted) {
      return List.of();
    }
  }

  @ParameterizedTest
  @CsvSource({"EC,true", "RSA,true", "RSA,false"})
  void aKeyInAUsualFormServesDownloads(String algorithm, boolean pkcs8) throws Exception {
    X509Certificate certificate = issue(algorithm, 80, pkcs8);
    Files.writeString(chain(), "\ufeff" + Files.readString(chain()).replace("\n", "\r\n"));
    release = data.publish(TestStore.APP, TestStore.CHANNEL, 20, 100_000);
    server = builder().tls(chain(), key()).start();
    assertThat(server.url()).isEqualTo("https://localhost:" + server.port());
    assertThat(download(certificate)).isEqualTo(release.blocks());
  }

  @Test
  void aClientThatClosesItsSideOfAKeptAliveSessionGetsEveryAnswer() throws Exception {
    X509Certificate certificate = issue("EC", 80, true);
    readHook = name -> Thread.sleep(50);
    server = builder().tls(chain(), key()).start();
    try (Socket socket = connectTrusting(certificate)) {
      for (int i = 0; i < 3; i++) {
        socket.getOutputStream().write("GET /readyz HTTP/1.1\r\n\r\n".getBytes(ISO_8859_1));
      }
      socket.shutdownOutput();
      assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1).split("200 OK"))
          .hasSize(1 + 3);
    }
  }

  @Test
  void aClientThatClosesItsSideOfTheSessionGetsItsAnswer() throws Exception {
    X509Certificate certificate = issue("EC", 80, true);
    readHook = name -> Thread.sleep(50);
    server = builder().tls(chain(), key()).start();
    try (Socket socket = connectTrusting(certificate)) {
      socket
          .getOutputStream()
          .write(bulkRequest("HTTP/1.0", release.blocks()).getBytes(ISO_8859_1));
      socket.shutdownOutput();
      assertThat(hashesIn(body(socket))).isEqualTo(release.blocks());
    }
  }

  @Test
  void aReplacedCertificateIsServedWithoutARestart() throws Exception {
    X509Certificate old = issue("EC", 80, true);
    server = builder().tls(chain(), key()).metricsPort(0).start();
    X509Certificate renewed = issue("EC", 89, true);
    long end = renewed.getNotAfter().toInstant().getEpochSecond();
    await(() -> (long) metric("classvault_certificate_expiry_seconds") == end);
    assertThat(download(renewed)).isEqualTo(release.blocks());
    assertThat(download(old)).isEmpty();
  }

  @Test
  void aHalfReplacedCertificateIsReportedOnceAndTheOldOneStays() throws Exception {
    X509Certificate old = issue("EC", 80, true);
    CertificateReloader certificates = new CertificateReloader(chain(), key(), Clock.systemUTC());
    String oldKey = Files.readString(key());
    issue("EC", 89, true);
    Files.writeString(key(), oldKey);
    assertThat(logOf(certificates::refresh)).contains("Keeping the old", "is not that of");
    assertThat(logOf(certificates::refresh)).isEmpty();
    assertThat(certificates.expiry()).isEqualTo(old.getNotAfter().toInstant());
  }

  @ParameterizedTest
  @CsvSource({"25,false", "20,true"})
  void aCertificateInTheLastQuarterOfItsLifeGetsAWarning(int daysLeft, boolean warned)
      throws Exception {
    issue("EC", daysLeft, true);
    String log = logOf(() -> server = builder().tls(chain(), key()).start());
    assertThat(log.contains("server.crt ends on")).isEqualTo(warned);
  }

  @Test
  void startWithUnusableFilesNamesTheCause() throws Exception {
    assertThatThrownBy(builder().tls(chain(), key())::start).hasMessageContaining("is missing");
    issue("EC", -1, true);
    assertThatThrownBy(builder().tls(chain(), key())::start).hasMessageContaining("expired on");
    assertThatThrownBy(builder().tls(key(), chain())::start).hasMessageContaining("no certificate");
    assertThatThrownBy(builder().tls(chain(), chain())::start)
        .hasMessageContaining("no unencrypted");
    Files.writeString(key(), Files.readString(key()).substring(0, 60));
    assertThatThrownBy(builder().tls(chain(), key())::start).hasMessageContaining("is damaged");
  }
}
