package dev.classvault.server.transport;

import static dev.classvault.server.transport.EmbeddedConnection.TIMEOUT;
import static dev.classvault.server.transport.EmbeddedConnection.get;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.server.api.Reply;
import dev.classvault.server.monitor.AccessRecord;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Back-pressure, read-ahead and failures while a response is written. */
class ReplyWriterTest extends PipelineFixture {
  private static final int PIECE = 64 << 10;
  private static final byte[] LARGE = "#".repeat(32 * PIECE).getBytes(ISO_8859_1);

  private static Reply single(byte[] body) {
    return new Reply(HttpResponseStatus.OK, "a/b", null, false, 1, i -> completedFuture(body));
  }

  private static Reply framed(int count, IntFunction<CompletableFuture<byte[]>> part) {
    return new Reply(HttpResponseStatus.OK, "a/b", null, true, count, part);
  }

  private long bodyBytesReceived() {
    return client.received().chars().filter(c -> c == '#').count();
  }

  @BeforeEach
  void sendRequest() {
    client.send(get("/"));
  }

  @Test
  void stalledClientHoldsOnePieceAndLaterGetsTheRest() {
    client.stopReading();
    client.answer(single(LARGE));
    assertThat(client.bufferBytes()).isBetween((long) PIECE, PIECE + 1024L);

    client.readPending();
    assertThat(bodyBytesReceived()).isEqualTo(PIECE);
    assertThat(client.bufferBytes()).isEqualTo(PIECE);

    client.resumeReading();
    assertThat(bodyBytesReceived()).isEqualTo(LARGE.length);
    assertThat(client.log).singleElement().matches(AccessRecord::complete);
  }

  @Test
  void slowClientStaysConnectedUntilOnePieceTakesTheWholeTimeout() {
    client.stopReading();
    client.answer(single(LARGE));
    for (int i = 0; i < 5; i++) {
      client.advance(TIMEOUT.minusSeconds(1));
      client.readPending();
    }
    assertThat(client.isOpen()).isTrue();

    client.advance(TIMEOUT);
    assertThat(client.isOpen()).isFalse();
    assertThat(bodyBytesReceived()).isEqualTo(5 * PIECE);
    assertThat(client.log).singleElement().matches(access -> !access.complete());
  }

  @Test
  void partsAreReadAheadInABoundedWindowAndSentInOrder() {
    List<CompletableFuture<byte[]>> reads = new ArrayList<>();
    client.answer(
        framed(
            100,
            i -> {
              reads.add(new CompletableFuture<>());
              return reads.get(i);
            }));
    assertThat(reads).hasSize(8);

    reads.get(1).complete("second".getBytes(ISO_8859_1));
    client.runTasks();
    assertThat(client.received()).isEmpty();

    reads.get(0).complete("first".getBytes(ISO_8859_1));
    client.runTasks();
    assertThat(client.received()).containsSubsequence("\0\0\0\5", "first", "\0\0\0\6", "second");
    assertThat(reads).hasSize(2 + 16);

    // The request keeps its share of the budget until its read ends.
    reads.get(2).completeExceptionally(new IOException("store down"));
  }

  @Test
  void failureBeforeTheFirstByteIsA503OnAConnectionThatStaysOpen() {
    client.fail(new IOException("store down"));
    assertThat(client.received()).startsWith("HTTP/1.1 503");
    assertThat(client.isOpen()).isTrue();
  }

  @Test
  void failureAfterTheFirstByteClosesWithoutTheLastChunk() {
    client.answer(
        framed(
            2, i -> i == 0 ? completedFuture(LARGE) : failedFuture(new IOException("store down"))));
    assertThat(client.received()).startsWith("HTTP/1.1 200").doesNotEndWith("\r\n0\r\n\r\n");
    assertThat(client.isOpen()).isFalse();
    assertThat(client.log).singleElement().matches(access -> !access.complete());
  }

  @Test
  void missingObjectIsA404() {
    client.answer(single(new byte[0]));
    assertThat(client.received()).startsWith("HTTP/1.1 404");
  }
}
