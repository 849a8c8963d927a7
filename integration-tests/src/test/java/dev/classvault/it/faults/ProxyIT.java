package dev.classvault.it.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ProxyIT extends Scenario {
  private static final String PASSWORD = "p@ss:w/rd+1";

  private Customer customer;
  private int serverPort;
  private Listener proxy;
  private volatile boolean forbidding;

  @BeforeEach
  void startProxy() throws IOException {
    publish(1);
    customer = customer();
    serverPort = URI.create(vault.serverUrl()).getPort();
    proxy = closing(new Listener(this::tunnel));
  }

  /** Wants a password, and leads to the test's server only. */
  private void tunnel(Socket client) throws IOException {
    String head = Listener.readHead(client.getInputStream());
    String basic = Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(UTF_8));
    boolean known = Listener.header(head, "Proxy-Authorization").equals("Basic " + basic);
    if (!known || forbidding || !head.startsWith("CONNECT localhost:" + serverPort + " ")) {
      Fault.send(client.getOutputStream(), known ? 403 : 407, "text/html", new byte[100]);
      return;
    }
    connect(client, "HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
  }

  /** SOCKS 5 without a password, for the test's server by its name only. */
  private void socks(Socket client) throws IOException {
    DataInputStream in = new DataInputStream(client.getInputStream());
    in.skipNBytes(1);
    in.skipNBytes(in.readUnsignedByte());
    client.getOutputStream().write(new byte[] {5, 0});
    if (Arrays.equals(in.readNBytes(4), new byte[] {5, 1, 0, 3})
        && new String(in.readNBytes(in.readUnsignedByte()), UTF_8).equals("localhost")
        && in.readUnsignedShort() == serverPort) {
      connect(client, new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    }
  }

  private void connect(Socket client, byte[] consent) throws IOException {
    try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.getOutputStream().write(consent);
      new Thread(new FutureTask<>(() -> copy(server, client))).start();
      copy(client, server);
    }
  }

  private static long copy(Socket from, Socket to) throws IOException {
    return from.getInputStream().transferTo(to.getOutputStream());
  }

  private Command behindProxy(String password) {
    return customer
        .script()
        .jvmOptions("-Xmx24m")
        .env("HTTPS_PROXY", "http://ann:" + password + "@localhost:" + proxy.port());
  }

  @Test
  void launchTunnelsThroughHttpsProxyWithItsPassword() throws IOException {
    assertThat(behindProxy(PASSWORD).run().success()).isEqualTo(Sample.output(1));
    assertThat(proxy.connections()).isPositive();
  }

  @Test
  void launchTunnelsThroughAProxyThatSpeaksTlsForItsOwnHostOnly() throws Exception {
    SSLSocketFactory tls = Front.sockets(vault.publisher().settings().tls());
    Listener secure = closing(new Listener(plain -> tunnel(tls.createSocket(plain, null, true))));
    Path hosts =
        Files.writeString(vault.newFolder().resolve("hosts"), "127.0.0.1 localhost other.test\n");
    Command launch = customer.script().jvmOptions("-Djdk.net.hosts.file=" + hosts);
    String user = "https://ann:" + PASSWORD;

    assertStopped(
        launch.env("HTTPS_PROXY", user + "@other.test:" + secure.port()).run(),
        69,
        "the proxy's certificate is not accepted");
    assertThat(launch.env("HTTPS_PROXY", user + "@localhost:" + secure.port()).run().success())
        .isEqualTo(Sample.output(1));
    assertThat(secure.connections()).isGreaterThan(1);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void launchTunnelsThroughTheProxyThatNetPropertiesNames() throws IOException {
    Path home =
        javaWithOwnNetProperties(
            "https.proxyHost=localhost\nhttps.proxyPort=%d\nhttps.proxyUser=ann\nhttps.proxyPassword=%s\nhttp.nonProxyHosts=\n"
                .formatted(proxy.port(), PASSWORD));

    assertThat(customer.script().javaHome(home).run().success()).isEqualTo(Sample.output(1));
    assertThat(proxy.connections()).isPositive();
  }

  /** Links to the real Java's files, but for the two by which a JVM finds its home. */
  private Path javaWithOwnNetProperties(String text) throws IOException {
    Path real = Command.defaultJavaHome().toRealPath();
    Path home = vault.newFolder().resolve("java");
    try (Stream<Path> all = Files.walk(real)) {
      for (Path file : all.toList()) {
        Path copy = home.resolve(real.relativize(file));
        if (Files.isDirectory(file) && !Files.isSymbolicLink(file)) {
          Files.createDirectories(copy);
        } else if (file.endsWith("bin/java")
            || file.endsWith("libjvm.so")
            || file.endsWith("libjli.so")) {
          Files.copy(file, copy);
        } else if (!file.endsWith("conf/net.properties")) {
          Files.createSymbolicLink(copy, file);
        }
      }
    }
    Files.writeString(home.resolve("conf/net.properties"), text);
    return home;
  }

  @Test
  void proxyUrlInAHostPropertyIsRefusedButNotShown() throws IOException {
    Outcome outcome =
        customer
            .script()
            .jvmOptions("-Dhttps.proxyHost=http://ann:hunter2@localhost", "-Dhttp.nonProxyHosts=")
            .run();

    assertStopped(outcome, 78, "proxy properties");
    assertThat(outcome.stderr()).doesNotContain("hunter2");
  }

  @Test
  void launchReachesAnIpv6AddressBehindManyIpv4OnesThatRefuse() throws IOException {
    InetAddress ipv6 = InetAddress.getAllByName("::1")[0];
    assumeTrue(NetworkInterface.getByInetAddress(ipv6) != null);
    Socket reserved = closing(new Socket());
    reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    int port = reserved.getLocalPort();
    closing(new Listener(ipv6, port, client -> connect(client, new byte[0])));
    Path hosts =
        Files.writeString(
            vault.newFolder().resolve("hosts"),
            "127.0.0.1 localhost\n".repeat(5) + "::1 localhost\n");

    assertThat(
            customer(terms(url(port)))
                .script()
                .jvmOptions("-Djdk.net.hosts.file=" + hosts)
                .run()
                .success())
        .isEqualTo(Sample.output(1));
  }

  @Test
  void launchTunnelsThroughTheProxyThatJvmPropertiesName() throws IOException {
    Command launch =
        behindProxy("outranked")
            .jvmOptions(
                "-Dhttps.proxyHost=localhost",
                "-Dhttps.proxyPort=" + proxy.port(),
                "-Dhttps.proxyUser=ann",
                "-Dhttps.proxyPassword=" + PASSWORD,
                "-Dhttp.nonProxyHosts=");

    assertThat(launch.run().success()).isEqualTo(Sample.output(1));
    assertThat(proxy.connections()).isPositive();
    for (Path file : files(customer.cache())) {
      assertThat(Files.readString(file, ISO_8859_1).contains(PASSWORD)).as("%s", file).isFalse();
    }
  }

  @Test
  @Tag("matrix")
  void launchGoesThroughASocksProxyThatResolvesTheName() throws IOException {
    Listener socks = closing(new Listener(this::socks));
    Command byVariable = customer.script().env("HTTPS_PROXY", "socks5://localhost:" + socks.port());
    assertThat(byVariable.run().success()).isEqualTo(Sample.output(1));
    assertThat(socks.connections()).isPositive();

    Listener other = closing(new Listener(this::socks));
    Command byProperties =
        customer
            .cold()
            .script()
            .jvmOptions(
                "-DsocksProxyHost=localhost",
                "-DsocksProxyPort=" + other.port(),
                "-Dhttp.nonProxyHosts=",
                "-DsocksNonProxyHosts=");
    assertThat(byProperties.run().success()).isEqualTo(Sample.output(1));
    assertThat(other.connections()).isPositive();
  }

  @Test
  @Tag("matrix")
  void launchGoesDirectToAHostInNoProxy() throws IOException {
    behindProxy(PASSWORD).env("NO_PROXY", "example.com, localhost").run().success();

    assertThat(proxy.connections()).isZero();
  }

  @Test
  void wrongPasswordIsNamedAsTheCauseButNotShown() throws IOException {
    Outcome outcome = behindProxy("hunter2").run();

    assertStopped(outcome, 69, "the proxy refused the password");
    assertThat(outcome.stderr()).doesNotContain("hunter2");
    assertThat(proxy.connections()).isOne();
  }

  @Test
  void proxys403IsAnOutageAndNoRefusal() throws Exception {
    forbidding = true;
    assertStopped(behindProxy(PASSWORD).run(), 69, "the proxy answered 403");

    customer.readAll();
    assertThat(behindProxy(PASSWORD).run().success()).isEqualTo(Sample.output(1));
  }
}
