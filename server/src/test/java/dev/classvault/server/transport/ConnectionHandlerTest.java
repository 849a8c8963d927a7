package dev.classvault.server.transport;

import static dev.classvault.server.transport.EmbeddedConnection.TIMEOUT;
import static dev.classvault.server.transport.EmbeddedConnection.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.server.monitor.AccessRecord;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Time-outs, pipelining and the ways in which a connection ends. */
class ConnectionHandlerTest extends PipelineFixture {
  private static final Duration INSTANT = Duration.ofMillis(1);

  @Test
  void idleClientIsDroppedExactlyAtTheTimeout() {
    client.advance(TIMEOUT.minus(INSTANT));
    assertThat(client.isOpen()).isTrue();
    client.advance(INSTANT);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void tricklingARequestDoesNotExtendTheTimeout() {
    client.send("GET / HTTP/1.1\r\n");
    client.advance(TIMEOUT.minus(INSTANT));
    client.send("Host: a\r\n");
    client.advance(INSTANT);
    assertThat(client.isOpen()).isFalse();
    assertThat(client.requests).isEmpty();
  }

  @Test
  void responseRestartsTheTimeout() {
    client.send(get("/"));
    client.advance(TIMEOUT.minus(INSTANT));
    client.answer("late");
    client.advance(TIMEOUT.minus(INSTANT));
    assertThat(client.isOpen()).isTrue();
    client.advance(INSTANT);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void pipelinedRequestsAreAnsweredOneAtATimeInOrder() {
    client.send(get("/a") + get("/b") + get("/c"));
    for (int i = 1; i <= 3; i++) {
      assertThat(client.requests).hasSize(i);
      client.answer("reply to " + client.requests.get(i - 1).request().uri());
    }
    assertThat(client.received()).containsSubsequence("reply to /a", "reply to /b", "reply to /c");
    assertThat(client.log).hasSize(3).allMatch(AccessRecord::complete);
    assertThat(client.isOpen()).isTrue();
  }

  @Test
  void requestsPastThePipeliningLimitAreDroppedAndTheCloseLingers() {
    client.send(get("/").repeat(30));
    for (int i = 0; i < 17; i++) {
      assertThat(client.received()).doesNotContain("connection: close");
      client.answer("ok");
    }
    assertThat(client.requests).hasSize(17);
    assertThat(client.received()).containsOnlyOnce("connection: close");
    client.advance(Duration.ofSeconds(2).minus(INSTANT));
    assertThat(client.isOpen()).isTrue();
    client.advance(INSTANT);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void continueWaitsForEarlierResponses() {
    client.send(
        get("/a") + "POST /b HTTP/1.1\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n");
    assertThat(client.received()).isEmpty();
    client.answer("first");
    assertThat(client.received()).endsWith("first\nHTTP/1.1 100 Continue\r\n\r\n");
    client.send("hi");
    client.answer("second");
    assertThat(client.received()).endsWith("second\n");
  }

  @Test
  void halfClosedClientGetsItsResponsesBeforeTheClose() {
    client.send(get("/a") + get("/b"));
    client.fire(ChannelInputShutdownEvent.INSTANCE);
    client.answer("first");
    assertThat(client.isOpen()).isTrue();
    client.answer("second");
    assertThat(client.received()).endsWith("second\n");
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void drainClosesAnIdleConnectionAtOnce() {
    client.fire(ConnectionHandler.DRAIN);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void drainFinishesTheCurrentResponseAndTakesNoNewRequest() {
    client.send(get("/a"));
    client.fire(ConnectionHandler.DRAIN);
    client.send(get("/b"));
    client.answer("last");
    assertThat(client.received()).contains("connection: close").endsWith("last\n");
    assertThat(client.requests).hasSize(1);
    assertThat(client.isOpen()).isFalse();
  }

  @Test
  void connectionCloseDiscardsTheRequestsBehindIt() {
    client.send(get("/a", "Connection: close") + get("/b"));
    client.answer("only");
    assertThat(client.requests).hasSize(1);
    assertThat(client.isOpen()).isFalse();
  }
}
