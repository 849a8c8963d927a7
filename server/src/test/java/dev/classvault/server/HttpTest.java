package dev.classvault.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HTTP/1.1 features that proxies and other clients may use, although launchers do not. */
class HttpTest extends ServerFixture {
  private static final String CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n";

  @BeforeEach
  void startServer() {
    start();
  }

  private String expecting(int length) {
    return head(
        "POST " + release.bulkPath() + " HTTP/1.1",
        "Expect: 100-continue",
        "Content-Length: " + length,
        "Connection: close");
  }

  private static String readUntil(Socket socket, String end) throws IOException {
    StringBuilder text = new StringBuilder();
    while (text.indexOf(end) < 0) {
      int next = socket.getInputStream().read();
      assertThat(next).as(text.toString()).isNotNegative();
      text.append((char) next);
    }
    return text.toString();
  }

  private String firstBlock() throws IOException {
    return new String(data.object(release.blocks().get(0)), ISO_8859_1);
  }

  @Test
  void aClientThatExpectsContinueGetsItAfterItsEarlierAnswers() throws Exception {
    try (Socket socket = connect(head("GET /readyz HTTP/1.1") + expecting(96))) {
      assertThat(readUntil(socket, CONTINUE)).endsWith("ok\n" + CONTINUE);
      socket.getOutputStream().write(joined(release.blocks()));
      assertThat(readUntil(socket, firstBlock())).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void aClientThatExpectsContinueForTooLargeABodyIsRefusedInstead() throws Exception {
    assertThat(sendAndReadAll(expecting(1 << 20))).startsWith("HTTP/1.1 413");
  }

  @Test
  void aClientThatSendsAllOfTooLargeABodyCanStillReadWhy() throws Exception {
    int length = 8 << 20;
    String bulk = "POST " + release.bulkPath() + " HTTP/1.1";
    assertThat(sendAndReadAll(head(bulk, "Content-Length: " + length) + "x".repeat(length)))
        .startsWith("HTTP/1.1 413");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://example.com", "HTTPS://[::1]:8443"})
  void aTargetInAbsoluteFormIsServed(String origin) throws Exception {
    assertThat(sendAndReadAll(head("GET " + origin + release.classPath(0) + " HTTP/1.0")))
        .endsWith(firstBlock());
    assertThat(sendAndReadAll(head("GET " + origin + "/readyz HTTP/1.0"))).endsWith("ok\n");
  }

  @Test
  void aClientThatClosesItsSideGetsEveryAnswer() throws Exception {
    readHook = name -> Thread.sleep(50);
    try (Socket socket =
        connect(head("GET " + release.classPath(0) + " HTTP/1.1") + head("GET /readyz HTTP/1.1"))) {
      socket.shutdownOutput();
      assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
          .contains(firstBlock())
          .endsWith("ok\n");
    }
  }

  @Test
  void aClientThatClosesItsSideWithNoRequestIsClosed() throws Exception {
    try (Socket socket = connect("")) {
      socket.shutdownOutput();
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  @Test
  void aWrongMethodIsToldTheRightOne() throws Exception {
    assertThat(get(release.bulkPath()).headers().allValues("Allow")).containsExactly("POST");
    assertThat(post(LAUNCH, new byte[0]).headers().allValues("Allow")).containsExactly("GET");
  }

  @Test
  void moreThanAHundredHeadersAreRefused() throws Exception {
    String line = "GET /healthz HTTP/1.0\r\n";
    assertThat(sendAndReadAll(line + "a:\r\n".repeat(100) + "\r\n")).startsWith("HTTP/1.1 200");
    assertThat(sendAndReadAll(line + "a:\r\n".repeat(101) + "\r\n")).startsWith("HTTP/1.1 431");
  }

  @Test
  void aClientThatPipelinesPastTheLimitGetsItsFirstAnswers() throws Exception {
    readHook = name -> Thread.sleep(20);
    assertThat(sendAndReadAll("GET /readyz HTTP/1.1\r\n\r\n".repeat(1000)).split("HTTP/1.1 200"))
        .hasSize(1 + 17);
  }
}
