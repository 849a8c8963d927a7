package dev.classvault.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Faults that a real S3 server cannot produce on demand, tested against a scripted one on loopback.
 */
class S3FaultsTest {
  private static final String LOCATION = "s3://bucket/prefix";
  private static final String WRITE_ID = "x-amz-meta-classvault-write";

  private final Deque<Integer> putStatuses = new ConcurrentLinkedDeque<>();
  private final List<String> methods = new CopyOnWriteArrayList<>();
  private final List<String> checksums = new CopyOnWriteArrayList<>();
  private final Properties saved = (Properties) System.getProperties().clone();
  private volatile String lastWrite = "";
  private volatile boolean putsAreApplied = true;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    System.setProperty("aws.endpointUrlS3", "http://127.0.0.1:" + server.getAddress().getPort());
    System.setProperty("aws.accessKeyId", "test");
    System.setProperty("aws.secretAccessKey", "test");
  }

  @AfterEach
  void stop() {
    server.stop(0);
    System.setProperties(saved);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      String method = exchange.getRequestMethod();
      methods.add(method);
      exchange.getResponseHeaders().add("ETag", "\"1\"");
      exchange.getResponseHeaders().add(WRITE_ID, lastWrite);
      if (method.equals("PUT")) {
        checksums.add(String.valueOf(exchange.getRequestHeaders().getFirst("Content-MD5")));
        lastWrite = putsAreApplied ? exchange.getRequestHeaders().getFirst(WRITE_ID) : "other";
        exchange.sendResponseHeaders(requireNonNullElse(putStatuses.poll(), 200), -1);
      } else if (method.equals("GET")) {
        boolean listing = exchange.getRequestURI().getQuery() != null;
        exchange.sendResponseHeaders(listing ? 200 : 404, 0);
        exchange
            .getResponseBody()
            .write((listing ? "<ListBucketResult/>" : "<html/>").getBytes(UTF_8));
      } else {
        exchange.sendResponseHeaders(200, -1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void openForPublishingRefusesAStoreThatIgnoresEitherCondition(boolean honoursIfNoneMatch) {
    putsAreApplied = false;
    putStatuses.addAll(List.of(200, honoursIfNoneMatch ? 412 : 200));
    assertThatThrownBy(() -> Stores.openForPublishing(LOCATION))
        .isInstanceOf(Failure.SetUp.class)
        .hasMessageContaining("does not honour conditional writes");
    assertThat(methods).endsWith("DELETE");
  }

  @Test
  void putCarriesTheChecksumThatObjectLockDemands() throws IOException {
    try (Store store = Stores.open(LOCATION)) {
      store.putIfAbsent("a", "abc".getBytes(UTF_8));
    }
    assertThat(checksums).containsExactly("kAFQmDzST7DWlj99KOF/cg==");
  }

  @Test
  void putWhoseFirstAnswerWasLostReportsSuccess() throws IOException {
    putStatuses.addAll(List.of(500, 412));
    try (Store store = Stores.open(LOCATION)) {
      assertThat(store.putIfAbsent("a", new byte[1])).isTrue();
    }
  }

  @Test
  void putThatMeetsAConflictIsRepeatedAndLosesToTheOtherWriter() throws IOException {
    putsAreApplied = false;
    putStatuses.addAll(List.of(409, 409, 412));
    try (Store store = Stores.open(LOCATION)) {
      assertThat(store.putIfAbsent("a", new byte[1])).isFalse();
    }
    assertThat(putStatuses).isEmpty();
  }

  @Test
  void getAnsweredByAProxysNotFoundPageIsAnErrorNotAbsence() throws IOException {
    try (Store store = Stores.open(LOCATION)) {
      assertThatThrownBy(() -> store.get("a"))
          .isInstanceOf(IOException.class)
          .hasMessageContaining(LOCATION + "/a");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3://", "s3:///x", "s3://bucket/../x", "s3://bucket/a b", "gs://bucket"})
  void openOfAMalformedLocationIsAUsageError(String location) {
    assertThatThrownBy(() -> Stores.open(location)).hasMessageContaining("not the location");
    assertThat(methods).isEmpty();
  }

  @Test
  void openOfALocationWithCredentialsDoesNotRepeatThem() {
    assertThatThrownBy(() -> Stores.open("s3://KEY:SECRET@bucket/prefix"))
        .hasMessageContaining("not the location")
        .hasMessageNotContaining("SECRET");
  }
}
