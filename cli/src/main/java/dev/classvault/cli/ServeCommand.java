package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.server.ClassServer;
import dev.classvault.server.ServerBuilder;
import dev.classvault.server.ServerLimits;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.PublisherSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Serve the store to licensed launchers. Reads only the store and the TLS files.",
    sortOptions = false,
    footer = {"%nExample:", "  classvault serve --bind 0.0.0.0 --port 8443"})
final class ServeCommand implements Callable<Integer> {
  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "The address to listen on; 0.0.0.0 for all. Default: loopback.")
  @Nullable String bind;

  @Option(names = "--port", paramLabel = "N", description = "0 picks a free one. Default: 8443.")
  int port = 8443;

  @Mixin StoreOption store = new StoreOption();

  @Option(
      names = "--certificate",
      paramLabel = "FILE",
      description = "A PEM chain, reloaded when it changes. Default: the one that `init` made.")
  @Nullable Path certificate;

  @Option(names = "--key", paramLabel = "FILE", description = "The PEM key of --certificate.")
  @Nullable Path key;

  @Option(names = "--plain-http", description = "No TLS: only for use behind a proxy that does it.")
  boolean plainHttp;

  @Option(names = "--path-prefix", paramLabel = "PATH", description = "Serve below this path.")
  String pathPrefix = "";

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serve Prometheus metrics on this loopback port.")
  @Nullable Integer metricsPort;

  @Option(names = "--no-access-log", description = "Do not log each request.")
  boolean noAccessLog;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      description = "Open at once. Default: 6 for each MiB of heap, at most 100000.")
  int connections = ServerLimits.defaults().connections();

  @Option(
      names = "--license-rate",
      paramLabel = "N",
      description = "Requests a second with one license. Default: 100000.")
  int licenseRate = ServerLimits.defaults().requestsPerLicense();

  @Override
  public Integer call() throws IOException, InterruptedException {
    PublisherSettings settings = store.settings();
    checkOptions();
    try (Store opened = Stores.open(settings.store());
        ClassServer server = builder(opened, settings).start()) {
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      String where = bind == null ? "to this machine only (see --bind)" : "on " + bind;
      Terminal.info("Serving " + settings.store() + " at " + server.url() + " " + where + ".");
      server
          .metricsPort()
          .ifPresent(on -> Terminal.info("Metrics are at http://localhost:" + on + "/metrics."));
      // Only a signal ends the command.
      new CountDownLatch(1).await();
    }
    return 0;
  }

  private void checkOptions() {
    if ((certificate == null) != (key == null)) {
      throw Failure.usage("--certificate and --key go together.", "Give both, or neither.");
    }
    if (plainHttp && certificate != null) {
      throw Failure.usage("--plain-http has no use for a certificate.", "Leave one of them out.");
    }
    if (connections < 1 || licenseRate < 1) {
      throw Failure.usage(
          "--max-connections and --license-rate must be at least 1.",
          "Leave them out for the defaults.");
    }
  }

  private ServerBuilder builder(Store opened, PublisherSettings settings) {
    ServerLimits usual = ServerLimits.defaults();
    ServerBuilder builder =
        ClassServer.builder(opened)
            .bind(address())
            .port(port)
            .pathPrefix(pathPrefix)
            .limits(
                new ServerLimits(
                    connections,
                    licenseRate,
                    usual.cacheBytes(),
                    usual.clientTimeout(),
                    usual.shutdownGrace()));
    if (metricsPort != null) {
      builder.metricsPort(metricsPort);
    }
    if (!noAccessLog) {
      builder.accessLog();
    }
    if (certificate != null && key != null) {
      return builder.tls(certificate, key);
    }
    return plainHttp
        ? builder.plainHttp()
        : builder.tls(settings.tls().chain(), settings.tls().privateKey());
  }

  private InetAddress address() {
    try {
      return bind == null ? InetAddress.getLoopbackAddress() : InetAddress.getByName(bind);
    } catch (UnknownHostException e) {
      throw Failure.usage(
          "\"" + bind + "\" is not an address.", "Give one of this machine's, without a port.");
    }
  }
}
