package dev.classvault.client.transport;

import dev.classvault.common.failure.Failure;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way to one server.
 *
 * @param credentials {@code user:password} for an HTTP proxy
 * @param tlsToProxy whether an HTTP proxy is itself reached over TLS
 */
record Route(URI server, Proxy proxy, @Nullable String credentials, boolean tlsToProxy) {
  /**
   * By the first of these that names a proxy: the system properties, the environment, and the
   * Java's {@code conf/net.properties}.
   */
  static Route to(String url, Properties system, Map<String, String> environment) {
    Route direct = new Route(parse(url), Proxy.NO_PROXY, null, false);
    if (!namesProxy(system) && ProxyVariables.nameProxy(environment)) {
      return ProxyVariables.apply(direct, environment);
    }
    Properties settings = netProperties(system.getProperty("java.home", ""));
    settings.putAll(system);
    // Loading the default selector reads java.net.useSystemProxies, which a host may yet set.
    return namesProxy(settings) ? direct.bySelector(settings) : direct;
  }

  /** Empty if the file is missing or malformed, as the JDK takes it. */
  private static Properties netProperties(String javaHome) {
    Properties defaults = new Properties();
    try (InputStream in = new FileInputStream(new File(javaHome, "conf/net.properties"))) {
      defaults.load(in);
      return defaults;
    } catch (IOException | IllegalArgumentException e) {
      return new Properties();
    }
  }

  private static boolean namesProxy(Properties settings) {
    return Stream.of("https.proxyHost", "proxyHost", "socksProxyHost")
            .anyMatch(name -> !settings.getProperty(name, "").isEmpty())
        || Boolean.parseBoolean(settings.getProperty("java.net.useSystemProxies"));
  }

  private static URI parse(String url) {
    try {
      URI server = new URI(url);
      if ("https".equals(server.getScheme())
          && server.getHost() != null
          && server.getRawUserInfo() == null
          && server.getPort() <= 0xffff) {
        return server;
      }
    } catch (URISyntaxException e) {
      // Refused below.
    }
    throw Failure.badData(
        "a server in the license is not an https URL.", "Ask the publisher for a new license.");
  }

  private Route bySelector(Properties system) {
    String user = system.getProperty("https.proxyUser", system.getProperty("http.proxyUser"));
    String password =
        system.getProperty("https.proxyPassword", system.getProperty("http.proxyPassword", ""));
    ProxySelector selector = ProxySelector.getDefault();
    List<Proxy> proxies;
    try {
      proxies = selector == null ? List.of() : selector.select(server);
    } catch (IllegalArgumentException e) {
      throw unusableProperties();
    }
    if (proxies.isEmpty()) {
      return this;
    } else if (proxies.get(0).address() instanceof InetSocketAddress via
        && (via.getHostString().contains("@") || via.getHostString().contains("/"))) {
      throw unusableProperties();
    }
    return new Route(server, proxies.get(0), user == null ? null : user + ":" + password, false);
  }

  /** The value is not quoted, since it may be a URL with a password. */
  private static Failure unusableProperties() {
    return Failure.setUp(
        "Java's proxy properties do not name a host and a port.",
        "Correct https.proxyHost and https.proxyPort, or socksProxyHost and socksProxyPort.");
  }

  /** An IPv6 address comes without its brackets. */
  String host() {
    return server.getHost().replace("[", "").replace("]", "");
  }

  int port() {
    return server.getPort() < 0 ? 443 : server.getPort();
  }

  /** For messages, so without the credentials. */
  @Override
  public String toString() {
    return server
        + (proxy.address() instanceof InetSocketAddress via
            ? " through the proxy " + via.getHostString() + ":" + via.getPort()
            : "");
  }
}
