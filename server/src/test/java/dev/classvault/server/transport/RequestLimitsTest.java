package dev.classvault.server.transport;

import static dev.classvault.server.transport.EmbeddedConnection.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits on one request's size, and on the memory of all requests together. */
class RequestLimitsTest extends PipelineFixture {
  private static final int LONGEST_BODY = 128 << 10;

  private static String post(int length) {
    return "POST / HTTP/1.1\r\nContent-Length: " + length + "\r\n\r\n";
  }

  static Stream<Arguments> badRequests() {
    String chunk = "10000\r\n" + "x".repeat(64 << 10) + "\r\n";
    return Stream.of(
        Arguments.argumentSet("long path", get("/" + "a".repeat(16 << 10)), 414),
        Arguments.argumentSet("long header", get("/", "A: " + "a".repeat(16 << 10)), 431),
        Arguments.argumentSet("101 headers", get("/", "A: a\r\n".repeat(100) + "A: a"), 431),
        Arguments.argumentSet("long body", post(LONGEST_BODY + 1), 413),
        Arguments.argumentSet(
            "long chunked body",
            "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk.repeat(3),
            413),
        Arguments.argumentSet("not HTTP", "nonsense\r\n\r\n", 400));
  }

  @ParameterizedTest
  @MethodSource("badRequests")
  void badRequestIsRejectedAndEndsTheConnection(String request, int status) {
    client.send(request + get("/next"));
    assertThat(client.received()).startsWith("HTTP/1.1 " + status).containsOnlyOnce("HTTP/1.1");
    assertThat(client.requests).isEmpty();
    client.advance(Duration.ofSeconds(2));
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void requestAtTheLimitsIsAccepted() {
    client.send(get("/", "A: a\r\n".repeat(99) + "A: a"));
    client.answer("ok");
    client.send(post(LONGEST_BODY) + "x".repeat(LONGEST_BODY));
    assertThat(client.requests).hasSize(2);
    assertThat(client.requests.get(1).weight()).isGreaterThan(LONGEST_BODY);
  }

  @Test
  void partOfABodyRetainsNoNetworkBuffer() {
    client.send(post(1000) + "x".repeat(999));
    assertThat(client.bufferBytes()).isZero();
    assertThat(client.isOpen()).isTrue();
  }

  /** Sends a large request that stays unanswered, and returns whether the server took it. */
  private boolean sendLarge(EmbeddedConnection connection) {
    connection.send(post(100_000) + "x".repeat(100_000));
    return !connection.requests.isEmpty();
  }

  @Test
  void largeRequestsFillOnlyHalfTheBudgetSoSmallOnesStillPass() throws Exception {
    int accepted = 0;
    for (int i = 0; i < 10; i++) {
      accepted += sendLarge(connect()) ? 1 : 0;
    }
    assertThat(accepted).isBetween(1, BUDGET_BYTES / 2 / 100_000);
    assertThat(refusals).hasValue(10 - accepted);

    client.send(get("/"));
    assertThat(client.requests).hasSize(1);
  }

  @Test
  void requestStaysChargedAfterItsClientLeavesUntilItIsAnswered() throws Exception {
    assertThat(sendLarge(client)).isTrue();
    for (int i = 0; i < 10; i++) {
      sendLarge(connect());
    }
    client.disconnect();
    EmbeddedConnection refused = connect();
    assertThat(sendLarge(refused)).isFalse();
    assertThat(refused.isOpen()).isFalse();

    client.answer("too late");
    assertThat(sendLarge(connect())).isTrue();
  }
}
