package dev.classvault.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpResponse;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An HTTP response, less the headers that differ between any two runs. */
record Reply(int status, Map<String, String> headers, String body) {
  static Reply of(HttpResponse<byte[]> response) {
    Map<String, String> headers = new TreeMap<>();
    Stream.of("Content-Type", "Content-Length", "Content-Range", "Content-Language")
        .forEach(name -> response.headers().firstValue(name).ifPresent(v -> headers.put(name, v)));
    return new Reply(response.statusCode(), headers, new String(response.body(), UTF_8));
  }
}
