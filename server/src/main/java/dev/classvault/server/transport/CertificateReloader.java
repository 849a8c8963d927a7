package dev.classvault.server.transport;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SupportedCipherSuiteFilter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the server's certificate, and reloads it when its files change. Open connections keep the
 * old one.
 */
public final class CertificateReloader {
  private record Loaded(TlsIdentity identity, SslContext context) {}

  private static final Logger LOG = LoggerFactory.getLogger(CertificateReloader.class);
  private static final Duration EARLIEST_WARNING = Duration.ofDays(90);
  private static final String RENEW =
      "Replace it; `classvault keys tls` renews the one that `classvault init` made.";

  /** Only suites with forward secrecy and authenticated encryption. */
  private static final List<String> CIPHERS =
      List.of(
          "TLS_AES_128_GCM_SHA256",
          "TLS_AES_256_GCM_SHA384",
          "TLS_CHACHA20_POLY1305_SHA256",
          "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
          "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
          "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
          "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384");

  private final Path chainFile;
  private final Path keyFile;
  private final Clock clock;
  private volatile Loaded current;
  private Instant nextWarning = Instant.MIN;
  private String lastProblem = "";

  public CertificateReloader(Path chainFile, Path keyFile, Clock clock) {
    this.chainFile = chainFile;
    this.keyFile = keyFile;
    this.clock = clock;
    this.current = load(TlsIdentity.read(chainFile, keyFile));
    warnOfExpiry();
  }

  private Loaded load(TlsIdentity identity) {
    Instant end = identity.certificate().getNotAfter().toInstant();
    if (end.isBefore(clock.instant())) {
      throw Failure.setUp(
          "the certificate in " + chainFile + " expired on " + day(end) + ".", RENEW);
    }
    try {
      return new Loaded(
          identity,
          SslContextBuilder.forServer(identity.key(), identity.chain())
              .sslProvider(NativeTransports.tls())
              .protocols("TLSv1.3", "TLSv1.2")
              .ciphers(CIPHERS, SupportedCipherSuiteFilter.INSTANCE)
              .build());
    } catch (SSLException e) {
      throw Failure.setUp(
          "the certificate in " + chainFile + " cannot be used: " + e.getMessage() + ".", RENEW);
    }
  }

  /**
   * Reloads the files if they have changed and are valid. Call it every few seconds, from one
   * thread.
   */
  public void refresh() {
    try {
      TlsIdentity found = TlsIdentity.read(chainFile, keyFile);
      if (!found.chain().equals(current.identity().chain())) {
        current = load(found);
        nextWarning = Instant.MIN;
        LOG.info("Loaded a new certificate, valid until {}.", day(expiry()));
      }
      lastProblem = "";
    } catch (Failure e) {
      if (!e.problem().equals(lastProblem)) {
        LOG.warn("Keeping the old certificate: {}", Text.printable(e.problem()));
      }
      lastProblem = e.problem();
    }
    warnOfExpiry();
  }

  /**
   * Warns daily in the last quarter of the validity period, when an automatic renewal is overdue.
   */
  private void warnOfExpiry() {
    Instant now = clock.instant();
    Instant start = current.identity().certificate().getNotBefore().toInstant();
    Duration left = Duration.between(now, expiry());
    if (left.compareTo(Duration.between(start, expiry()).dividedBy(4)) < 0
        && left.compareTo(EARLIEST_WARNING) < 0
        && now.isAfter(nextWarning)) {
      LOG.warn("The certificate in {} ends on {}. {}", chainFile, day(expiry()), RENEW);
      nextWarning = now.plus(Duration.ofDays(1));
    }
  }

  private static LocalDate day(Instant instant) {
    return LocalDate.ofInstant(instant, ZoneOffset.UTC);
  }

  public Instant expiry() {
    return current.identity().certificate().getNotAfter().toInstant();
  }

  SslHandler newHandler(ByteBufAllocator allocator) {
    return current.context().newHandler(allocator);
  }
}
