package dev.classvault.tool.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.tool.work.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.jspecify.annotations.Nullable;

/**
 * The folder tls/: the server's certificate and key. It has no key that decrypts or signs content.
 */
public record TlsFolder(Path folder) {
  private static final Duration LIFETIME = Duration.ofDays(730);

  /** The hosts and the expiry of a server certificate. */
  public record Issued(List<String> hosts, Instant expires) {}

  /** The server's certificate followed by the authority's, as PEM. */
  public Path chain() {
    return folder.resolve("server.crt");
  }

  /** The server's private key, as PKCS#8 PEM. */
  public Path privateKey() {
    return folder.resolve("server.key");
  }

  private Path authority() {
    return folder.resolve("authority.crt");
  }

  /** Writes a new server key and its certificate, for hosts from {@link HostNames#withLoopback}. */
  public Issued issue(
      CertificateAuthority signer, byte[] authorityDer, List<String> hosts, Instant now)
      throws IOException {
    X509Certificate present = certificate();
    if (present != null && !signer.issued(present)) {
      throw Failure.setUp(
          chain() + " is from another authority, and its key would be lost.",
          "Move it and its key elsewhere first, or go on serving with them.");
    }
    if (present == null && Files.exists(privateKey())) {
      throw Failure.setUp(
          chain() + " is missing or damaged, so the key beside it may be another authority's.",
          "Restore the certificate, or move " + privateKey() + " elsewhere first.");
    }
    Secret key = CertificateAuthority.newKey();
    Instant end = now.plus(LIFETIME);
    byte[] certificate = signer.serverCertificate(key, hosts, now, end);
    AtomicFiles.write(authority(), pem("CERTIFICATE", authorityDer), AtomicFiles.Access.EVERYONE);
    AtomicFiles.write(
        privateKey(),
        pem("PRIVATE KEY", CertificateAuthority.pkcs8(key)),
        AtomicFiles.Access.OWNER);
    AtomicFiles.write(
        chain(), pem("CERTIFICATE", certificate, authorityDer), AtomicFiles.Access.EVERYONE);
    return new Issued(hosts, end);
  }

  /** The hosts of the current certificate, or none if it is missing or unreadable. */
  public List<String> hosts() {
    X509Certificate certificate = certificate();
    try {
      Collection<List<?>> names =
          certificate == null ? null : certificate.getSubjectAlternativeNames();
      return names == null
          ? List.of()
          : names.stream().map(name -> String.valueOf(name.get(1))).toList();
    } catch (CertificateException e) {
      return List.of();
    }
  }

  private @Nullable X509Certificate certificate() {
    try (InputStream in = Files.newInputStream(chain())) {
      return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
    } catch (IOException | CertificateException e) {
      return null;
    }
  }

  /** Whether a certificate exists and does not cover the host. */
  public boolean lacks(String host) {
    List<String> certified = hosts();
    return !certified.isEmpty() && !HostNames.covers(certified, host);
  }

  private static byte[] pem(String type, byte[]... objects) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      for (byte[] object : objects) {
        writer.writeObject(new PemObject(type, object));
      }
    }
    return text.toString().getBytes(US_ASCII);
  }
}
