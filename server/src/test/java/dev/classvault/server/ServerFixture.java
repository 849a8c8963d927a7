package dev.classvault.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.server.TestStore.License;
import dev.classvault.server.TestStore.Release;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.server.transport.HttpListener;
import dev.classvault.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A store with one release and one license, and a server that must leak no buffer. */
abstract class ServerFixture {
  static final String LAUNCH = Protocol.launch(TestStore.APP, null);
  static final Duration TIMEOUT = Duration.ofSeconds(30);

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir Path folder;
  final List<AccessRecord> requests = new CopyOnWriteArrayList<>();
  final List<String> reads = new CopyOnWriteArrayList<>();
  TestStore data;
  Release release;
  License license;
  ClassServer server;

  /** A hook that runs before each read of the store, and may fail or delay it. */
  interface ReadHook {
    void before(String name) throws IOException, InterruptedException;
  }

  volatile ReadHook readHook = name -> {};

  @BeforeEach
  void fillStore() throws IOException {
    data = new TestStore(folder.resolve("store"));
    release = data.publish();
    license = data.issue();
  }

  @AfterEach
  void closeServerAndCheckForLeaks() {
    if (server != null) {
      server.close();
    }
    assertThat(HttpListener.bufferBytes()).as("bytes of leaked buffers").isZero();
  }

  /** A server on a view of the store that allows nothing but reads, and none on an event loop. */
  ServerBuilder builder() {
    InvocationHandler watched =
        (proxy, method, arguments) -> {
          if (!List.of("get", "forEachName").contains(method.getName())
              || Thread.currentThread().getName().contains("-io")) {
            throw new IllegalStateException(method + " on " + Thread.currentThread());
          }
          String name = (String) arguments[0];
          reads.add(name);
          readHook.before(name);
          return arguments.length == 1
              ? data.store.get(name)
              : method.invoke(data.store, arguments);
        };
    Object store =
        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Store.class}, watched);
    return ClassServer.builder((Store) store).onRequest(requests::add);
  }

  void start() {
    server = builder().plainHttp().start();
  }

  HttpResponse<byte[]> get(String path) throws Exception {
    return get(path, license.token().header());
  }

  HttpResponse<byte[]> get(String path, String authorization) throws Exception {
    return send(request(server.url() + path, authorization));
  }

  HttpResponse<byte[]> post(String path, byte[] body) throws Exception {
    return send(
        request(server.url() + path, license.token().header())
            .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
  }

  static HttpRequest.Builder request(String url, String authorization) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url)).timeout(TIMEOUT);
    return authorization == null ? request : request.header("Authorization", authorization);
  }

  static HttpResponse<byte[]> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), BodyHandlers.ofByteArray());
  }

  /** A connection with a small receive buffer, on which the text has been sent. */
  Socket connect(String text) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(16 << 10);
    socket.setSoTimeout((int) TIMEOUT.toMillis());
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return socket;
  }

  /** Sends the text, and returns all that the server sends until it closes the connection. */
  String sendAndReadAll(String text) throws IOException {
    try (Socket socket = connect(text)) {
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  String head(String requestLine, String... headers) {
    return requestLine
        + "\r\nAuthorization: "
        + license.token().header()
        + Stream.of(headers).map(header -> "\r\n" + header).collect(Collectors.joining())
        + "\r\n\r\n";
  }

  String bulkRequest(String version, List<Hash> hashes) {
    String body = new String(joined(hashes), ISO_8859_1);
    return head("POST " + release.bulkPath() + " " + version, "Content-Length: " + body.length())
        + body;
  }

  /** What follows the head of a response that ends with its connection. */
  static byte[] body(Socket socket) throws IOException {
    String response = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    return response.substring(response.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
  }

  double metric(String name) throws Exception {
    String url = "http://127.0.0.1:" + server.metricsPort().orElseThrow() + "/metrics";
    return new String(send(request(url, null)).body(), UTF_8)
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findAny()
        .orElseThrow();
  }

  static String logOf(ThrowingCallable action) {
    PrintStream original = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      assertThatCode(action).doesNotThrowAnyException();
    } finally {
      System.setErr(original);
    }
    return log.toString(UTF_8);
  }

  static byte[] joined(List<Hash> hashes) {
    ByteBuffer joined = ByteBuffer.allocate(hashes.size() * Hash.LENGTH);
    hashes.forEach(hash -> joined.put(hash.bytes()));
    return joined.array();
  }

  /** The hash of each object in a bulk response. */
  static List<Hash> hashesIn(byte[] response) {
    List<Hash> hashes = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(response); in.hasRemaining(); ) {
      byte[] object = new byte[in.getInt()];
      in.get(object);
      hashes.add(Hash.of(object));
    }
    return hashes;
  }

  static void assertRefused(HttpResponse<byte[]> response, int status, Refusal.Reason reason) {
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).hasValue(Protocol.REFUSAL_TYPE);
    assertThat(Refusal.decode(response.body()).reason()).isEqualTo(reason);
  }

  static void assertMissingObject(HttpResponse<byte[]> response) {
    assertThat(response.statusCode()).isEqualTo(404);
    assertThat(response.headers().firstValue("Content-Type")).hasValue(Protocol.OBJECT_TYPE);
    assertThat(response.body()).isEmpty();
  }

  static void assertUntyped(HttpResponse<byte[]> response, int status) {
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/plain");
  }

  static void await(Callable<Boolean> condition) throws Exception {
    Instant end = Instant.now().plus(TIMEOUT);
    while (!condition.call()) {
      assertThat(Instant.now()).as("the condition came true in time").isBefore(end);
      Thread.sleep(20);
    }
  }
}
