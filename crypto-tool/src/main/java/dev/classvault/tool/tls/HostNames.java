package dev.classvault.tool.tls;

import dev.classvault.common.failure.Failure;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;

/** Host names and addresses, in the one spelling that certificates are compared in. */
public final class HostNames {
  private static final List<String> LOOPBACK = List.of("localhost", "127.0.0.1", "::1");
  private static final String WILDCARD = "*.";

  private HostNames() {}

  /** The hosts that a user typed, checked and without repeats, after the loopback names. */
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
        // A literal, so nothing is looked up.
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
