package dev.classvault.junit;

import static java.util.Objects.requireNonNull;

import dev.classvault.server.ClassServer;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.tls.TlsFolder;
import dev.classvault.tool.work.Directories;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A publisher in a temporary folder, with a server that starts on first use. */
final class TestPublisher implements Closeable {
  private final Path folder = Files.createTempDirectory("classvault-test");
  private final Queue<AccessRecord> requests = new ConcurrentLinkedQueue<>();
  private final Map<String, PackedApp> apps = new ConcurrentHashMap<>();
  private final Publisher publisher = new Publisher(PublisherSettings.at(folder.resolve("home")));

  // All guarded by this.
  private @Nullable Store store;
  private @Nullable ClassServer server;
  private int port;

  TestPublisher() throws IOException {
    publisher.init(List.of(), false);
  }

  Publisher publisher() {
    return publisher;
  }

  Queue<AccessRecord> requests() {
    return requests;
  }

  /** The latest pack of each app. */
  Map<String, PackedApp> apps() {
    return apps;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "work");
  }

  synchronized String url() throws IOException {
    if (port == 0) {
      restart();
    }
    return "https://localhost:" + port;
  }

  synchronized void restart() throws IOException {
    stop();
    TlsFolder tls = publisher.settings().tls();
    store = Stores.open(publisher.settings().store());
    server =
        ClassServer.builder(store)
            .tls(tls.chain(), tls.privateKey())
            .port(port)
            .onRequest(requests::add)
            .start();
    port = server.port();
  }

  synchronized void stop() throws IOException {
    if (server != null) {
      server.close();
      requireNonNull(store).close();
      server = null;
    }
  }

  @Override
  public void close() throws IOException {
    try (publisher) {
      stop();
    } finally {
      Directories.deleteTree(folder);
    }
  }
}
