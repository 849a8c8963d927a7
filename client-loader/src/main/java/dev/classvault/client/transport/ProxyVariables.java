package dev.classvault.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;

/** Reads {@code HTTPS_PROXY} and {@code NO_PROXY}, as people write them for curl. */
final class ProxyVariables {
  private ProxyVariables() {}

  static boolean nameProxy(Map<String, String> environment) {
    return !variable(environment, "https_proxy").isEmpty();
  }

  static Route apply(Route direct, Map<String, String> environment) {
    return isExempt(direct, variable(environment, "no_proxy"))
        ? direct
        : through(variable(environment, "https_proxy"), direct.server());
  }

  private static String variable(Map<String, String> environment, String name) {
    String lower = environment.getOrDefault(name, "");
    return (lower.isBlank() ? environment.getOrDefault(name.toUpperCase(Locale.ROOT), "") : lower)
        .strip();
  }

  private static boolean isExempt(Route route, String noProxy) {
    String host = "." + route.host().toLowerCase(Locale.ROOT);
    StringTokenizer items = new StringTokenizer(noProxy.toLowerCase(Locale.ROOT), ", \t\r\n");
    while (items.hasMoreTokens()) {
      String item = items.nextToken().replace("[", "").replace("]", "");
      String name = item.startsWith("*.") ? item.substring(1) : item;
      String suffix = name.startsWith(".") ? name : "." + name;
      if (item.equals("*")
          || host.endsWith(suffix)
          || (host + ":" + route.port()).endsWith(suffix)
          || (item.contains("/") && isInRange(route.host(), item))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the host is an address within a range such as 10.0.0.0/8. No name is resolved. */
  private static boolean isInRange(String host, String range) {
    int slash = range.indexOf('/');
    try {
      byte[] address = literal(host);
      byte[] network = literal(range.substring(0, slash));
      int hostBits = 8 * network.length - Integer.parseInt(range.substring(slash + 1));
      return address.length == network.length
          && new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= hostBits;
    } catch (UnknownHostException | NumberFormatException e) {
      return false;
    }
  }

  /** In brackets only an IPv6 literal is accepted, and an IPv4-mapped one gives four bytes. */
  private static byte[] literal(String address) throws UnknownHostException {
    return InetAddress.getByName((address.contains(":") ? "[" : "[::ffff:") + address + "]")
        .getAddress();
  }

  /** Not with {@link URI}, since people put unescaped characters into the password. */
  private static Route through(String value, URI server) {
    int slashes = value.indexOf("://");
    String scheme = slashes < 0 ? "http" : value.substring(0, slashes).toLowerCase(Locale.ROOT);
    String rest = slashes < 0 ? value : value.substring(slashes + 3);
    int at = rest.lastIndexOf('@');
    boolean socks = at < 0 && (scheme.equals("socks5") || scheme.equals("socks5h"));
    boolean tls = scheme.equals("https");
    if (!socks && !tls && !scheme.equals("http")) {
      throw unusable();
    }
    InetSocketAddress address = address(rest.substring(at + 1), socks ? 1080 : tls ? 443 : 80);
    return new Route(
        server,
        new Proxy(socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, address),
        at < 0 ? null : unescape(rest.substring(0, at)),
        tls);
  }

  private static InetSocketAddress address(String text, int defaultPort) {
    String authority = text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
    int colon = authority.indexOf(':', authority.indexOf(']') + 1);
    String host = colon < 0 ? authority : authority.substring(0, colon);
    if (host.isEmpty() || host.contains("/")) {
      throw unusable();
    }
    try {
      return InetSocketAddress.createUnresolved(
          host, colon < 0 ? defaultPort : Integer.parseInt(authority.substring(colon + 1)));
    } catch (IllegalArgumentException e) {
      throw unusable();
    }
  }

  /** A plus sign, and a percent sign that starts no escape, stand for themselves. */
  private static String unescape(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** The value is not quoted, since it may hold a password. */
  private static Failure unusable() {
    return Failure.setUp(
        "HTTPS_PROXY does not name a proxy that classvault can use.",
        "Write it as http://[USER:PASSWORD@]HOST:PORT, the same with https, or socks5://HOST:PORT.");
  }
}
