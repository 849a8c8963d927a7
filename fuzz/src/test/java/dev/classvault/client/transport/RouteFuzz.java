package dev.classvault.client.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A server's URL, HTTPS_PROXY and NO_PROXY, on a line each. Parsing opens no connection. */
class RouteFuzz {
  private static final String SERVER = "https://apps.example:8443/vault";

  static Stream<String> seeds() {
    return Stream.of(
        SERVER + "\nhttp://ann:p%40ss@proxy.example:3128/\n.example.org, [::1]:443",
        "https://[::1]\nsocks5://[::1]:1080\n*.example");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesARouteOrFailsCleanly(String input) {
    String[] lines = (input + "\n\n").split("\n", 3);
    for (String server : List.of(SERVER, lines[0])) {
      try {
        Route route =
            Route.to(
                server, new Properties(), Map.of("HTTPS_PROXY", lines[1], "NO_PROXY", lines[2]));
        assertThat(route.host()).isNotEmpty();
        assertThat(route.port()).isBetween(0, 0xffff);
        if (route.proxy().address() instanceof InetSocketAddress proxy) {
          assertThat(proxy.getHostString()).isNotEmpty().doesNotContain("@");
        }
      } catch (RuntimeException e) {
        // By name, since the client's jar relocates the class.
        if (!e.getClass().getSimpleName().equals("Failure")) {
          throw e;
        }
      }
    }
  }
}
