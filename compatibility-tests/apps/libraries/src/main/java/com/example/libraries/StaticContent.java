package com.example.libraries;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.helidon.webserver.Routing;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.staticcontent.StaticContentSupport;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.time.Duration;
import org.eclipse.jetty.util.resource.Resource;
import org.eclipse.jetty.util.resource.ResourceFactory;

/** Web servers that serve a folder of the class path. */
final class StaticContent {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private StaticContent() {}

  /** Jetty serves no alias. */
  static String jetty() throws IOException {
    try (ResourceFactory.Closeable factory = ResourceFactory.closeable()) {
      Resource file = factory.newClassLoaderResource("camel").resolve("routes.yaml");
      return file.isAlias() ? "an alias" : firstLine(file.newInputStream());
    }
  }

  static String helidon() throws IOException {
    WebServer server =
        WebServer.builder()
            .addRouting(Routing.builder().register(StaticContentSupport.create("db")))
            .host("127.0.0.1")
            .build()
            .start()
            .await(PATIENCE);
    try {
      return get(server, "/changes/1.sql") + " and " + get(server, "/changes");
    } finally {
      server.shutdown().await(PATIENCE);
    }
  }

  private static String get(WebServer server, String path) throws IOException {
    var request =
        (HttpURLConnection) new URL("http", "127.0.0.1", server.port(), path).openConnection();
    int status = request.getResponseCode();
    return status == 200 ? firstLine(request.getInputStream()) : "status " + status;
  }

  private static String firstLine(InputStream content) throws IOException {
    try (content) {
      return new String(content.readAllBytes(), UTF_8).lines().findFirst().orElse("");
    }
  }
}
