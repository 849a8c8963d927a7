package dev.classvault.compatibility;

import dev.classvault.junit.Command;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.regex.Pattern;

/** A web application in a process of its own, on a loopback port that it chose. */
final class WebApp implements AutoCloseable {
  private static final Pattern PORT = Pattern.compile("(?:started on port\\S*|\\nport:) +(\\d+)");

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Running running;
  private final String url;

  /** The program prints its port before it prints that it is ready. */
  WebApp(Command command, String ready) throws IOException {
    running = command.start().awaitOutput(ready);
    url =
        "http://127.0.0.1:"
            + PORT.matcher(running.stdout()).results().findFirst().orElseThrow().group(1);
  }

  static WebApp boot(Command command) throws IOException {
    return new WebApp(command.args("--server.address=127.0.0.1", "--server.port=0"), "running for");
  }

  Running running() {
    return running;
  }

  /** The headers alternate names and values. */
  Reply get(String path, String... headers) throws IOException, InterruptedException {
    HttpRequest.Builder request = request(path);
    return send(headers.length == 0 ? request : request.headers(headers));
  }

  Reply post(String path, String type, String body) throws IOException, InterruptedException {
    return send(request(path).header("Content-Type", type).POST(BodyPublishers.ofString(body)));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(url + path)).timeout(Duration.ofMinutes(2));
  }

  private Reply send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return Reply.of(client.send(request.build(), BodyHandlers.ofByteArray()));
  }

  /** Stops it as a service manager would, so that the launcher leaves a warm cache. */
  @Override
  public void close() throws IOException {
    running.stop();
  }
}
