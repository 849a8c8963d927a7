package dev.classvault.benchmarks.link;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Serves one file over plain HTTP on loopback, for the download baseline. */
public final class FileServer implements AutoCloseable {
  private final HttpServer server;

  public FileServer(Path file) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
          }
        });
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** Fetches the file from this loopback port, on a new connection. */
  public static void download(int port, Path to) throws IOException {
    URL url = URI.create("http://localhost:" + port + "/").toURL();
    try (InputStream in = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
      Files.copy(in, to, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
