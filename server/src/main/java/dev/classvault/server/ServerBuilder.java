package dev.classvault.server;

import dev.classvault.common.failure.Failure;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.server.transport.CertificateReloader;
import dev.classvault.store.Store;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link ClassServer}. One of {@link #tls} and {@link #plainHttp} is needed. */
public final class ServerBuilder {
  private record TlsFiles(Path chain, Path key) {}

  private static final Pattern PATH_PREFIX = Pattern.compile("(?:/[\\w~-][\\w.~-]*+)*+");

  final Store store;
  InetAddress address = InetAddress.getLoopbackAddress();
  int port;
  String pathPrefix = "";
  @Nullable Integer metricsPort;
  boolean accessLog;
  ServerLimits limits = ServerLimits.defaults();
  Clock clock = Clock.systemUTC();
  Consumer<AccessRecord> observer = access -> {};
  private @Nullable TlsFiles tls;
  private boolean plainHttp;

  ServerBuilder(Store store) {
    this.store = store;
  }

  /** Both files are read again every few seconds, so a renewal needs no restart. */
  public ServerBuilder tls(Path certificateChainPem, Path privateKeyPem) {
    tls = new TlsFiles(certificateChainPem, privateKeyPem);
    return this;
  }

  /**
   * Disables TLS. Use it only behind a proxy that terminates TLS, since tokens are sent
   * unencrypted.
   */
  public ServerBuilder plainHttp() {
    plainHttp = true;
    return this;
  }

  public ServerBuilder bind(InetAddress address) {
    this.address = address;
    return this;
  }

  /** Port 0 picks a free one. */
  public ServerBuilder port(int port) {
    this.port = checkPort(port);
    return this;
  }

  /** Serves all endpoints under this prefix, such as {@code /vault}. */
  public ServerBuilder pathPrefix(String prefix) {
    String path = (prefix.startsWith("/") ? prefix : "/" + prefix).replaceFirst("/$", "");
    if (!PATH_PREFIX.matcher(path).matches()) {
      throw Failure.usage(
          "\"" + prefix + "\" is not a valid path prefix.",
          "Use ASCII letters, digits, '.', '_' and '-' between slashes, as in /vault.");
    }
    pathPrefix = path;
    return this;
  }

  /** Serves Prometheus metrics on this loopback port; 0 picks a free one. */
  public ServerBuilder metricsPort(int port) {
    metricsPort = checkPort(port);
    return this;
  }

  /** Logs each request through SLF4J, to {@code dev.classvault.access}. */
  public ServerBuilder accessLog() {
    accessLog = true;
    return this;
  }

  public ServerBuilder limits(ServerLimits limits) {
    this.limits = limits;
    return this;
  }

  /** The clock against which the expiry of licenses and of the certificate is checked. */
  public ServerBuilder clock(Clock clock) {
    this.clock = clock;
    return this;
  }

  /** Adds an observer, which is called on an event loop after each response and must not block. */
  public ServerBuilder onRequest(Consumer<AccessRecord> added) {
    observer = observer.andThen(added);
    return this;
  }

  /** Returns once the server is listening. */
  public ClassServer start() {
    if ((tls != null) == plainHttp) {
      throw new IllegalStateException("call one of tls(...) and plainHttp()");
    }
    return new ClassServer(
        this, tls == null ? null : new CertificateReloader(tls.chain(), tls.key(), clock));
  }

  private static int checkPort(int port) {
    if (port < 0 || port > 0xffff) {
      throw Failure.usage(port + " is not a port.", "Choose one from 0 to 65535.");
    }
    return port;
  }
}
