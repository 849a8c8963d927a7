package com.example.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.StaticHandler;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Servers that serve what the class path holds. */
final class Servers {
  private Servers() {}

  /** Vert.x unpacks the folders around a file, and the second file lies among classes. */
  static String vertx() throws IOException {
    Vertx vertx = Vertx.vertx();
    Router router = Router.router(vertx);
    router.route().handler(StaticHandler.create());
    int port =
        vertx.createHttpServer().requestHandler(router).listen(0, "127.0.0.1").await().actualPort();
    String page = get(port, "/page.txt");
    String note =
        vertx.fileSystem().readFileBlocking("com/example/files/note.txt").toString().strip();
    try (Stream<Path> unpacked = Files.walk(Path.of(System.getProperty("java.io.tmpdir")))) {
      return page
          + ", "
          + note
          + ", classes on disk: "
          + unpacked.anyMatch(file -> file.toString().endsWith(".class"));
    }
  }

  /** The page is a resource of the application's jar, and the servlet a class in it. */
  static String tomcat() throws IOException, LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(Files.createTempDirectory("tomcat").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.addWebapp("", Files.createTempDirectory("pages").toString());
    tomcat.start();
    int port = tomcat.getConnector().getLocalPort();
    return get(port, "/about.txt") + ", " + get(port, "/found");
  }

  private static String get(int port, String path) throws IOException {
    try (InputStream in = URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }
}
