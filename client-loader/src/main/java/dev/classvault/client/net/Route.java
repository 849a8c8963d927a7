package dev.classvault.client.net;

import dev.classvault.proto.failure.Failure;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The way to one server.
 *
 * @param credentials {@code user:password} for an HTTP proxy
 */
record Route(URI server, Proxy proxy, @Nullable String credentials) {
  /** The JVM's proxy properties if they name a proxy, else the environment's. */
  static Route to(String url, Properties system, Map<String, String> environment) {
    Route direct = new Route(parse(url), Proxy.NO_PROXY, null);
    boolean byProperties =
        !system.getProperty("https.proxyHost", "").isEmpty()
            || !system.getProperty("socksProxyHost", "").isEmpty()
            || Boolean.parseBoolean(system.getProperty("java.net.useSystemProxies"));
    return byProperties ? direct.bySelector(system) : ProxyVariables.apply(direct, environment);
  }

  private static URI parse(String url) {
    try {
      URI server = new URI(url);
      if ("https".equals(server.getScheme())
          && server.getHost() != null
          && server.getRawUserInfo() == null
          && server.getPort() <= ProxyVariables.HIGHEST_PORT) {
        return server;
      }
    } catch (URISyntaxException e) {
      throw notAServer();
    }
    throw notAServer();
  }

  private static Failure notAServer() {
    return Failure.badData(
        "a server in the license is not an https URL.", "Ask the publisher for a new license.");
  }

  private Route bySelector(Properties system) {
    String user = system.getProperty("https.proxyUser", system.getProperty("http.proxyUser"));
    String password =
        system.getProperty("https.proxyPassword", system.getProperty("http.proxyPassword", ""));
    ProxySelector selector = ProxySelector.getDefault();
    try {
      List<Proxy> proxies = selector == null ? List.of() : selector.select(server);
      return proxies.isEmpty()
          ? this
          : new Route(server, proxies.get(0), user == null ? null : user + ":" + password);
    } catch (IllegalArgumentException e) {
      throw Failure.setUp(
          "Java's proxy properties do not name a proxy: " + e.getMessage() + ".",
          "Correct https.proxyHost and https.proxyPort, or socksProxyHost and socksProxyPort.");
    }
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
