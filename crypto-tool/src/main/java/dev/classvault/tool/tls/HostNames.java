package dev.classvault.tool.tls;

import dev.classvault.common.failure.Failure;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;

/** Normalises host names and IP addresses, so that they can be compared with a certificate's. */
public final class HostNames {
  private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.1", "::1");
  private static final String WILDCARD = "*.";

  private HostNames() {}

  /** The loopback names followed by the given hosts, validated and without duplicates. */
  public static List<String> withLoopback(List<String> typed) {
    return Stream.concat(LOOPBACK.stream(), typed.stream())
        .map(HostNames::canonical)
        .distinct()
        .toList();
  }

  static boolean covers(List<String> certified, String host) {
    String name = canonical(host);
    return certified.contains(name)
        || certified.contains(WILDCARD + name.substring(name.indexOf('.') + 1));
  }

  private static String canonical(String typed) {
    String host = typed.strip().replaceFirst("^\\[(.*)]$", "$1");
    try {
      if (IPAddress.isValid(host)) {
        // An IP literal, so this does no DNS look-up.
        return InetAddress.getByName(host).getHostAddress();
      }
      String prefix = host.startsWith(WILDCARD) ? WILDCARD : "";
      String name =
          IDN.toASCII(host.substring(prefix.length()), IDN.USE_STD3_ASCII_RULES)
              .replaceFirst("\\.$", "");
      if (!name.isEmpty()) {
        return prefix + name.toLowerCase(Locale.ROOT);
      }
    } catch (IllegalArgumentException | UnknownHostException e) {
      throw invalid(typed);
    }
    throw invalid(typed);
  }

  private static Failure invalid(String typed) {
    return Failure.usage(
        "\"" + typed + "\" is not a host name or an IP address.",
        "Give it with no scheme or port, as in --host apps.example.com.");
  }
}
