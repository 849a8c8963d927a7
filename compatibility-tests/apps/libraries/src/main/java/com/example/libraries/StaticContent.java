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
import org.glassfish.grizzly.http.server.CLStaticHttpHandler;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.grizzly.http.server.NetworkListener;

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
            .addRouting(
                Routing.builder()
                    .register(
                        StaticContentSupport.builder("site").welcomeFileName("index.html").build()))
            .host("127.0.0.1")
            .build()
            .start()
            .await(PATIENCE);
    try {
      return fileAndFolders(server.port());
    } finally {
      server.shutdown().await(PATIENCE);
    }
  }

  static String grizzly() throws IOException {
    HttpServer server = new HttpServer();
    NetworkListener listener = new NetworkListener("static", "127.0.0.1", 0);
    server.addListener(listener);
    server
        .getServerConfiguration()
        .addHttpHandler(new CLStaticHttpHandler(StaticContent.class.getClassLoader(), "/site/"));
    server.start();
    try {
      return fileAndFolders(listener.getPort());
    } finally {
      server.shutdownNow();
    }
  }

  private static String fileAndFolders(int port) throws IOException {
    return String.join(", ", get(port, "/notes/a.txt"), get(port, "/notes"), get(port, "/guide"));
  }

  private static String get(int port, String path) throws IOException {
    var request = (HttpURLConnection) new URL("http", "127.0.0.1", port, path).openConnection();
    int status = request.getResponseCode();
    return status == 200 ? firstLine(request.getInputStream()) : "status " + status;
  }

  private static String firstLine(InputStream content) throws IOException {
    try (content) {
      return new String(content.readAllBytes(), UTF_8).lines().findFirst().orElse("");
    }
  }
}
