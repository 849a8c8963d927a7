package dev.classvault.it.serve;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A server with a heap of 64 MiB, and almost as many bad clients as it lets in. */
class MemoryIT {
  private static final String APP = "shop";
  private static final int CLIENTS = 360;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path folder;

  private final List<Socket> clients = new ArrayList<>();
  private Running server;
  private int port;
  private String release;
  private Path license;
  private SSLSocketFactory tls;

  @BeforeEach
  void serveALargeRelease() throws Exception {
    byte[] data = new byte[40 << 20];
    new Random(1).nextBytes(data);
    Path jar =
        new JarBuilder(vault.newFolder())
            .main("M")
            .sources("public class M { public static void main(String[] a) {} }")
            .file("data", data)
            .jar("shop.jar");
    vault.app(APP).pack(jar);
    release = vault.publisher().releases(APP).on("stable").id();
    server =
        Programs.classvault(vault, "serve", "--port", "0")
            .jvmOptions("-Xmx64m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError")
            .start();
    port = ServeIT.port(server);
    license = folder.resolve("shop.license");
    Programs.classvault(vault, "license", "issue", "--app", APP, "--to", "Example Ltd")
        .args("--server", "https://localhost:" + port, "--out", license.toString())
        .run()
        .success();
    tls = trusting(vault.home().resolve("tls/authority.crt"));
  }

  private static SSLSocketFactory trusting(Path authority)
      throws IOException, GeneralSecurityException {
    KeyStore anchors = KeyStore.getInstance("PKCS12");
    anchors.load(null, null);
    try (InputStream in = Files.newInputStream(authority)) {
      anchors.setCertificateEntry(
          "authority", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(anchors);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context.getSocketFactory();
  }

  @AfterEach
  void closeClients() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
  }

  /** Sends a request and reads nothing. Returns false if the server dropped the connection. */
  private boolean stall(String head, byte[] body) throws IOException {
    Socket socket = new Socket();
    clients.add(socket);
    socket.setReceiveBufferSize(4096);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    Socket session = tls.createSocket(socket, "localhost", port, true);
    try {
      session.getOutputStream().write(head.getBytes(US_ASCII));
      session.getOutputStream().write(body);
      return true;
    } catch (IOException dropped) {
      return false;
    }
  }

  private void assertACustomerCanFetch() throws IOException {
    Outcome fetched = Programs.classvault(vault, "fetch", "--license", license.toString()).run();
    assertThat(server.stdout() + server.stderr()).doesNotContain("OutOfMemoryError");
    fetched.success();
  }

  @Test
  void readersThatStallAtDifferentBlocksLeaveRoomForACustomer() throws IOException {
    List<String> objects =
        new ArrayList<>(Directories.names(vault.store().resolve("apps/shop/objects")));
    String head =
        "POST %s HTTP/1.1\r\nAuthorization: %s\r\nContent-Length: %d\r\n\r\n"
            .formatted(
                Protocol.blocks(APP, release),
                LicenseFile.read(license).token().header(),
                objects.size() * Hash.LENGTH);
    for (int i = 0; i < CLIENTS; i++) {
      Collections.rotate(objects, 1);
      assertThat(stall(head, HexFormat.of().parseHex(String.join("", objects))))
          .withFailMessage(server.stdout())
          .isTrue();
    }
    assertACustomerCanFetch();
  }

  @Test
  void largeRequestsThatNeverEndLeaveRoomForACustomer() throws IOException {
    String longest = "x".repeat(16_000);
    String unfinishedBody =
        "POST /" + longest + " HTTP/1.1\r\nA: " + longest + "\r\nContent-Length: 131072\r\n\r\n";
    String tinyHeaders = "GET / HTTP/1.1\r\n" + "a:\r\n".repeat(4000);
    for (int i = 0; i < CLIENTS; i++) {
      stall(i % 4 == 0 ? tinyHeaders : unfinishedBody, new byte[i % 4 == 0 ? 0 : 131_000]);
    }
    assertACustomerCanFetch();
  }
}
