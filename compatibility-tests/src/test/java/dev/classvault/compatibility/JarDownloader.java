package dev.classvault.compatibility;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.JarURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;

/** A program that leaks: it has the JDK copy a jar to a temp file, which the JDK unlinks. */
final class JarDownloader {
  private JarDownloader() {}

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            Files.copy(Path.of(args[0]), exchange.getResponseBody());
          }
        });
    server.start();
    URI uri = URI.create("jar:http://127.0.0.1:" + server.getAddress().getPort() + "/a.jar!/");
    try (JarFile jar = ((JarURLConnection) uri.toURL().openConnection()).getJarFile()) {
      System.out.println("holding " + jar.getName());
      System.in.readAllBytes();
    } finally {
      server.stop(0);
    }
  }
}
