package dev.classvault.client.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouteTest {
  private static final String SERVER = "https://apps.example.com:8443/vault";

  private static Route through(String proxy, String noProxy) {
    return Route.to(SERVER, new Properties(), Map.of("HTTPS_PROXY", proxy, "NO_PROXY", noProxy));
  }

  @ParameterizedTest
  @CsvSource({
    "http://proxy.example:3128, HTTP, proxy.example, 3128,",
    "' HTTP://proxy.example:3128/ ', HTTP, proxy.example, 3128,",
    "proxy.example, HTTP, proxy.example, 80,",
    "https://ann:secret@proxy.example, HTTP, proxy.example, 443, ann:secret",
    "'http://[::1]:3128', HTTP, '[::1]', 3128,",
    "socks5h://proxy.example, SOCKS, proxy.example, 1080,",
    "ann:p%40ss%C3%A9@proxy.example:1, HTTP, proxy.example, 1, ann:p@ssé",
    "http://CORP\\ann:a@b/c+d%:#%4@proxy.example:1, HTTP, proxy.example, 1, CORP\\ann:a@b/c+d%:#%4"
  })
  void readsHttpsProxyAsPeopleWriteIt(
      String value, Proxy.Type type, String host, int port, String credentials) {
    Route route = through(value, "");

    assertThat(route.proxy())
        .isEqualTo(new Proxy(type, InetSocketAddress.createUnresolved(host, port)));
    assertThat(route.tlsToProxy()).isEqualTo(value.startsWith("https"));
    assertThat(route.credentials()).isEqualTo(credentials);
    assertThat(route).hasToString(SERVER + " through the proxy " + host + ":" + port);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://ann:hunter2@proxy.example",
        "socks5://ann:hunter2@proxy.example",
        "http://ann:hunter2",
        "http://ann:hunter2@",
        "http://ann:hunter2@proxy.example:65536",
        "http://ann:hunter2@proxy.example/proxy.pac"
      })
  void refusesAnUnusableHttpsProxyWithoutShowingIt(String value) {
    assertThatThrownBy(() -> through(value, ""))
        .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.exitCode()).isEqualTo(78))
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "*, true",
    "apps.example.com, true",
    "'localhost, EXAMPLE.com', true",
    ".example.com, true",
    "*.example.com, true",
    "example.com:8443, true",
    "example.com:443, false",
    "ample.com, false",
    "',,', false"
  })
  void goesDirectOnlyToWhatNoProxyNames(String noProxy, boolean direct) {
    assertThat(through("proxy.example", noProxy).proxy().type() == Proxy.Type.DIRECT)
        .isEqualTo(direct);
  }

  @ParameterizedTest
  @CsvSource({
    "10.1.2.3, 10.0.0.0/8, true",
    "11.1.2.3, 10.0.0.0/8, false",
    "192.168.1.129, 192.168.1.128/25, true",
    "192.168.1.127, 192.168.1.128/25, false",
    "'[fd00::1]', fc00::/7, true",
    "'[fd00::1]', 0.0.0.0/0, false",
    "localhost, 127.0.0.0/8, false",
    "10.1.2.3, 10.0.0.0/, false"
  })
  void goesDirectToAnAddressInARangeOfNoProxy(String host, String range, boolean direct) {
    Route route =
        Route.to(
            "https://" + host, new Properties(), Map.of("HTTPS_PROXY", "proxy", "NO_PROXY", range));

    assertThat(route.proxy().type() == Proxy.Type.DIRECT).isEqualTo(direct);
  }

  @Test
  void addressesOfBothFamiliesAreTriedInTurn() throws IOException {
    InetAddress[] all = new InetAddress[5];
    for (int i = 0; i < all.length; i++) {
      byte[] address = new byte[i < 3 ? 4 : 16];
      Arrays.fill(address, (byte) i);
      all[i] = InetAddress.getByAddress(address);
    }

    assertThat(Connection.alternateFamilies(all))
        .containsExactly(all[0], all[3], all[1], all[4], all[2]);
  }

  @Test
  void lowerCaseVariableOutranksUpperCaseAndPropertiesThatNameNoProxy() {
    Properties system = new Properties();
    system.setProperty("java.net.useSystemProxies", "false");
    system.setProperty("https.proxyHost", "");

    assertThat(Route.to(SERVER, system, Map.of("https_proxy", "lower", "HTTPS_PROXY", "upper")))
        .asString()
        .endsWith("lower:80");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://a.example", "https://", "https://a b", "https://a.example:70000"})
  void refusesAServerThatIsNoHttpsUrl(String url) {
    assertThatThrownBy(() -> Route.to(url, new Properties(), Map.of()))
        .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.exitCode()).isEqualTo(65));
  }
}
