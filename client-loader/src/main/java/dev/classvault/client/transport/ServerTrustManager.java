package dev.classvault.client.transport;

import dev.classvault.common.failure.Failure;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Set;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Accepts a server whose chain leads to the license's authority or into the JVM's trust store. JSSE
 * wraps it in its own checks of the host name and the algorithms.
 */
final class ServerTrustManager implements X509TrustManager {
  private static final String PROVIDER = "SunJSSE";

  private final X509TrustManager publisher;

  /** Read when first needed and then kept, since the application may name a store of its own. */
  private @Nullable X509TrustManager system;

  private ServerTrustManager(byte[] authority) throws GeneralSecurityException {
    X509Certificate anchor =
        (X509Certificate)
            CertificateFactory.getInstance("X.509", "SUN")
                .generateCertificate(new ByteArrayInputStream(authority));
    PKIXBuilderParameters parameters =
        new PKIXBuilderParameters(Set.of(new TrustAnchor(anchor, null)), null);
    parameters.setRevocationEnabled(false);
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX", PROVIDER);
    factory.init(new CertPathTrustManagerParameters(parameters));
    publisher = (X509TrustManager) factory.getTrustManagers()[0];
  }

  /** A context of its own, so that the application finds the default one untouched. */
  static SSLSocketFactory sockets(byte[] authority) {
    try {
      SSLContext context = SSLContext.getInstance("TLS", PROVIDER);
      context.init(new KeyManager[0], new TrustManager[] {new ServerTrustManager(authority)}, null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw Failure.setUp(
          "this Java cannot set up TLS: " + e.getMessage() + ".",
          "Use a Java whose java.security file lists SUN and SunJSSE.");
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    var authority = getAcceptedIssuers()[0].getSubjectX500Principal();
    boolean claimsAuthority =
        Arrays.stream(chain).anyMatch(link -> link.getIssuerX500Principal().equals(authority));
    (claimsAuthority ? publisher : system()).checkServerTrusted(chain, authType);
  }

  private synchronized X509TrustManager system() throws CertificateException {
    try {
      if (system == null) {
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX", PROVIDER);
        factory.init((KeyStore) null);
        system = (X509TrustManager) factory.getTrustManagers()[0];
      }
      return system;
    } catch (GeneralSecurityException e) {
      throw new CertificateException("cannot read Java's trust store", e);
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw new CertificateException("only servers are trusted");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return publisher.getAcceptedIssuers();
  }
}
