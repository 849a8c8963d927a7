package dev.classvault.benchmarks.workload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.FinishedProcess;
import dev.classvault.benchmarks.harness.RunningProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A running instance of the Spring Boot example. The content of every fetched page is checked. */
public final class ShopApp implements AutoCloseable {
  public static final String APP = "shop";
  public static final String PACKAGE = "com.example.shop";
  public static final String ANY_PORT = "--server.port=0";

  private static final Pattern LISTENING = Pattern.compile("Tomcat started on port (\\d+) ");
  private static final String CONTROLLER =
      "BOOT-INF/classes/com/example/shop/catalog/CatalogController.class";

  /** Both paths have the same length, so that one can be patched over the other in a class file. */
  private static final String PAGE = "/products";

  private static final String MOVED_PAGE = "/articles";
  private static final int RESPONSE_MILLIS = 120_000;

  private final RunningProcess process;
  private final int port;
  private final double firstResponse;

  /** Starts it by this command, and returns once it has served its front page. */
  public ShopApp(BenchmarkCommand start) throws IOException, InterruptedException {
    process = start.with(ANY_PORT).start();
    try {
      port = Integer.parseInt(process.await(LISTENING));
      getFrontPage();
      firstResponse = process.seconds();
    } catch (IOException | RuntimeException e) {
      process.close();
      throw e;
    }
  }

  public static Path jar(BenchmarkContext bench) {
    return bench.checkout().resolve("examples/shop/boot3/target/shop.jar");
  }

  /** A copy of the jar in which one class differs: a controller serves a page at another path. */
  public static Path changedJar(BenchmarkContext bench) throws IOException {
    Path copy = Files.createDirectories(bench.folder().resolve("changed")).resolve("shop.jar");
    Files.copy(jar(bench), copy);
    try (FileSystem zip = FileSystems.newFileSystem(copy)) {
      Path controller = zip.getPath(CONTROLLER);
      String before = Files.readString(controller, ISO_8859_1);
      FinishedProcess.require(PAGE, before);
      Files.writeString(controller, before.replace(PAGE, MOVED_PAGE), ISO_8859_1);
    }
    return copy;
  }

  /** Starts it, stops it, and returns the seconds to its first response. */
  public static double launch(BenchmarkCommand start) throws IOException, InterruptedException {
    try (ShopApp shop = new ShopApp(start)) {
      return shop.firstResponse;
    }
  }

  /** The seconds from the start of the process to the end of the front page. */
  public double firstResponse() {
    return firstResponse;
  }

  public double peakMemory() throws IOException {
    return process.peakMemory();
  }

  public void getFrontPage() throws IOException {
    FinishedProcess.require("Green tea: 3", get("/"));
  }

  /** Throws unless this is the shop of {@link #changedJar}. */
  public void getMovedPage() throws IOException {
    FinishedProcess.require("Sencha", get(MOVED_PAGE));
  }

  private String get(String path) throws IOException {
    URLConnection connection =
        URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setReadTimeout(RESPONSE_MILLIS);
    try (InputStream page = connection.getInputStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    process.close();
  }
}
