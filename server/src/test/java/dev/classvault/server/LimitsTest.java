package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.wire.Limits;
import dev.classvault.server.transport.HttpListener;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LimitsTest extends ServerFixture {
  private static final int MEGABYTE = 1 << 20;

  private void start(int connections, int rate, Duration timeout) {
    server =
        builder()
            .plainHttp()
            .clock(Clock.fixed(Instant.now(), ZoneOffset.UTC))
            .metricsPort(0)
            .limits(new ServerLimits(connections, rate, MEGABYTE, timeout, TIMEOUT))
            .start();
  }

  /** Far more than the sockets' buffers can take. */
  private List<Hash> largeDownload() throws IOException {
    release = data.publish(TestStore.APP, TestStore.CHANNEL, 200, 30_000);
    return Collections.nCopies(8, release.blocks()).stream().flatMap(List::stream).toList();
  }

  @Test
  void aRequestPastEachSizeLimitIsRefusedByName() throws Exception {
    start();
    String bulk = "POST " + release.bulkPath() + " HTTP/1.1";
    int longest = Limits.BLOCKS_PER_REQUEST * Hash.LENGTH;
    assertThat(hashesIn(post(release.bulkPath(), new byte[longest]).body())).hasSize(4096);
    assertThat(sendAndReadAll(head(bulk, "Content-Length: " + (longest + 1))))
        .startsWith("HTTP/1.1 413")
        .contains("at most 4096");
    assertThat(
            sendAndReadAll(
                head(bulk, "Transfer-Encoding: chunked") + "fffff\r\n" + "x".repeat(longest + 1)))
        .startsWith("HTTP/1.1 413");
    assertThat(sendAndReadAll("GET /" + "x".repeat(16_400))).contains(" 414 ");
    assertThat(sendAndReadAll("GET / HTTP/1.1\r\nA: " + "x".repeat(16_400))).contains(" 431 ");
    assertThat(sendAndReadAll("hello\r\n\r\n")).contains(" 400 ");
  }

  @Test
  void aLicensePastItsRateIsToldToWaitWhileOthersAreServed() throws Exception {
    start(10, 2, TIMEOUT);
    assertThat(get(LAUNCH).statusCode()).isEqualTo(200);
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    assertUntyped(get(release.classPath(0)), 429);
    assertThat(get(LAUNCH, data.issue().token().header()).statusCode()).isEqualTo(200);
  }

  @Test
  void aConnectionPastTheLimitIsClosedAndItsPlaceComesBack() throws Exception {
    start(1, 10, Duration.ofMinutes(5));
    try (Socket first = connect(head("GET /healthz HTTP/1.1"))) {
      assertThat(first.getInputStream().read()).isEqualTo('H');
      assertThat(sendAndReadAll("")).isEmpty();
    }
    await(() -> metric("classvault_connections") == 0);
    assertThat(metric("classvault_refused_connections_total")).isEqualTo(1);
    assertThat(get("/healthz").statusCode()).isEqualTo(200);
  }

  @Test
  void aClientThatIdlesOrTricklesItsRequestIsDropped() throws Exception {
    start(10, 10, Duration.ofMillis(300));
    assertThat(sendAndReadAll("")).isEmpty();
    try (Socket slow = connect("GET /")) {
      assertThatThrownBy(
              () ->
                  await(
                      () -> {
                        slow.getOutputStream().write('x');
                        return false;
                      }))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void aStalledReaderIsDropped() throws Exception {
    start(10, 10, Duration.ofSeconds(2));
    List<Hash> wanted = largeDownload();
    Socket stalled = connect(bulkRequest("HTTP/1.1", wanted));
    try (stalled) {
      await(() -> !requests.isEmpty());
    }
    assertThat(requests.get(0).complete()).isFalse();
  }

  @Test
  void aStalledReaderHoldsLittleMemoryAndCanGoOn() throws Exception {
    start(10, 10, TIMEOUT);
    List<Hash> wanted = largeDownload();
    try (Socket stalled = connect(bulkRequest("HTTP/1.0", wanted))) {
      await(() -> reads.size() > 10);
      for (int seen = 0; seen != reads.size(); Thread.sleep(500)) {
        seen = reads.size();
      }
      assertThat(HttpListener.bufferBytes()).isBetween(1L, 256L << 10);
      assertThat(metric("classvault_cache_bytes")).isBetween(1.0, (double) MEGABYTE);
      assertThat(hashesIn(body(stalled))).isEqualTo(wanted);
    }
  }

  @Test
  void closingEndsIdleConnectionsAndLetsADownloadFinish() throws Exception {
    start(10, 10, Duration.ofMinutes(5));
    List<Hash> wanted = largeDownload();
    try (Socket idle = connect("");
        Socket busy = connect(bulkRequest("HTTP/1.0", wanted))) {
      assertThat(busy.getInputStream().read()).isEqualTo('H');
      CompletableFuture<Void> closed = CompletableFuture.runAsync(server::close);
      assertThat(idle.getInputStream().read()).isEqualTo(-1);
      assertThatThrownBy(() -> connect("")).isInstanceOf(ConnectException.class);
      assertThat(closed).isNotDone();
      assertThat(hashesIn(body(busy))).isEqualTo(wanted);
      closed.join();
    }
  }

  @Test
  void aRequestThatWaitedForTheStoreCountsInTheSecondOfItsAnswer() throws Exception {
    AtomicLong second = new AtomicLong(1000);
    InstantSource time = () -> Instant.ofEpochSecond(second.get());
    server =
        builder()
            .plainHttp()
            .clock(time.withZone(ZoneOffset.UTC))
            .limits(new ServerLimits(100, 1, MEGABYTE, TIMEOUT, TIMEOUT))
            .start();
    readHook = name -> second.set(1001);
    assertThat(get(LAUNCH).statusCode()).isEqualTo(200);
    assertThat(get(LAUNCH).statusCode()).isEqualTo(429);
  }
}
