package dev.classvault.client.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.failure.Failure;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The way to one server.
 *
 * @param credentials {@code user:password} for an HTTP proxy
 */
record Route(URI server, Proxy proxy, @Nullable String credentials) {
  /** The JVM's proxy properties if any is set, else {@code HTTPS_PROXY} and {@code NO_PROXY}. */
  static Route to(URI server, Properties system, Map<String, String> environment) {
    if (system.containsKey("https.proxyHost")
        || system.containsKey("socksProxyHost")
        || system.containsKey("java.net.useSystemProxies")) {
      String user = system.getProperty("https.proxyUser", system.getProperty("http.proxyUser"));
      String password =
          system.getProperty("https.proxyPassword", system.getProperty("http.proxyPassword", ""));
      return new Route(
          server,
          ProxySelector.getDefault().select(server).get(0),
          user == null ? null : user + ":" + password);
    }
    String proxy = variable(environment, "https_proxy");
    if (proxy.isEmpty() || isExempt(server, variable(environment, "no_proxy"))) {
      return new Route(server, Proxy.NO_PROXY, null);
    }
    // By hand, since people put unescaped characters into the password.
    Matcher parts =
        Pattern.compile("(?i)(?:http://)?(?:(.*)@)?(\\[[^\\]]+]|[^:/@]+)(?::(\\d{1,5}))?/?")
            .matcher(proxy);
    int port =
        parts.matches() ? Integer.parseInt(Objects.requireNonNullElse(parts.group(3), "80")) : -1;
    if (port < 0 || port > 0xffff || proxy.matches("(?i)(https|socks\\w*)://.*")) {
      throw Failure.setUp(
          "HTTPS_PROXY does not name an HTTP proxy.",
          "Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT.");
    }
    String credentials = parts.group(1);
    return new Route(
        server,
        new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(parts.group(2), port)),
        credentials == null
            ? null
            : URLDecoder.decode(
                credentials.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
  }

  private static String variable(Map<String, String> environment, String name) {
    String lower = environment.getOrDefault(name, "");
    return (lower.isBlank() ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "") : lower)
        .strip();
  }

  private static boolean isExempt(URI server, String noProxy) {
    String host = "." + host(server).toLowerCase(Locale.ROOT);
    for (String item : noProxy.toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
      String suffix = "." + item.replaceFirst("^\\*?\\.", "").replaceAll("[\\[\\]]", "");
      if (item.equals("*")
          || host.endsWith(suffix)
          || (host + ":" + port(server)).endsWith(suffix)) {
        return true;
      }
    }
    return false;
  }

  private static String host(URI server) {
    return server.getHost().replace("[", "").replace("]", "");
  }

  private static int port(URI server) {
    return server.getPort() < 0 ? 443 : server.getPort();
  }

  String host() {
    return host(server);
  }

  int port() {
    return port(server);
  }

  @Override
  public String toString() {
    return server
        + (proxy.address() instanceof InetSocketAddress via
            ? " through the proxy " + via.getHostString() + ":" + via.getPort()
            : "");
  }
}
