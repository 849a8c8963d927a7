package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.link.FileServer;
import dev.classvault.benchmarks.link.ThrottledRelay;
import dev.classvault.benchmarks.report.Report;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.ShopApp;
import dev.classvault.tool.work.Directories;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Measures the Boot example's first launch, and the download size of a small update, over a
 * throttled link.
 */
public final class FirstLaunchGroup implements BenchmarkGroup {
  private static final Duration ROUND_TRIP = Duration.ofMillis(50);
  private static final long BITS_PER_SECOND = 100_000_000;
  private static final int SERVER_WARM_UPS = 3;
  private static final String TRAINED = "trained";
  private static final String UNTRAINED = "untrained";
  private static final String[] TRAIN = {"--train-for", "15s", "--", ShopApp.ANY_PORT};
  private static final String DOWNLOAD = "download, then `java -jar`";

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    Path jar = ShopApp.jar(bench);
    PublisherHome publisher = PublisherHome.create(bench, "home");
    publisher.pack(TRAINED, jar, TRAIN);
    publisher.pack(UNTRAINED, jar);
    try (PublisherHome.Server server = publisher.serve();
        ThrottledRelay link = new ThrottledRelay(server.port(), ROUND_TRIP, BITS_PER_SECOND);
        FileServer downloads = new FileServer(jar);
        ThrottledRelay plainLink =
            new ThrottledRelay(downloads.port(), ROUND_TRIP, BITS_PER_SECOND)) {
      warmServer(publisher, server, TRAINED);
      warmServer(publisher, server, UNTRAINED);
      Customer trained = publisher.install(TRAINED, TRAINED, link.port());
      Customer untrained = publisher.install(UNTRAINED, UNTRAINED, link.port());
      List<Samples> times =
          Trial.alternate(
              bench.runs(),
              () -> downloadAndLaunch(bench, plainLink),
              () -> ShopApp.launch(trained.firstLaunch()),
              () -> ShopApp.launch(untrained.firstLaunch()));
      Report report = bench.report();
      report.add(
          Row.ratio(
              "First launch of the shop, packed with `--train`",
              times.get(1),
              DOWNLOAD,
              times.get(0),
              Unit.SECONDS,
              Target.atMost(0.5)));
      report.add(
          Row.ratio(
              "First launch of the shop, without `--train`",
              times.get(2),
              DOWNLOAD,
              times.get(0),
              Unit.SECONDS,
              Target.atMost(0.75)));

      Path changed = ShopApp.changedJar(bench);
      report.add(update("with", publisher, link, trained, changed, TRAIN));
      report.add(update("without", publisher, link, untrained, changed));
    }
  }

  /** Warms up the JIT compiler and the block cache, as on a server in production. */
  private static void warmServer(PublisherHome publisher, PublisherHome.Server server, String app)
      throws Exception {
    Customer nearby = publisher.install(app + "-nearby", app, server.port());
    for (int fetches = 0; fetches < SERVER_WARM_UPS; fetches++) {
      Directories.deleteTree(nearby.cache());
      nearby.fetch();
    }
  }

  private static double downloadAndLaunch(BenchmarkContext bench, ThrottledRelay link)
      throws Exception {
    Path jar = bench.folder().resolve("downloaded.jar");
    Files.deleteIfExists(jar);
    long start = System.nanoTime();
    FileServer.download(link.port(), jar);
    return Trial.secondsSince(start) + ShopApp.launch(bench.java("-jar", jar));
  }

  private static Row update(
      String with,
      PublisherHome publisher,
      ThrottledRelay link,
      Customer customer,
      Path changed,
      String... options)
      throws Exception {
    customer.fetch();
    publisher.pack(customer.app(), changed, options);
    long before = link.bytesDown();
    customer
        .settled(
            () -> {
              try (ShopApp shop = new ShopApp(customer.script())) {
                shop.getMovedPage();
                return shop.firstResponse();
              }
            })
        .run();
    return Row.ratio(
        "Bytes received after one class of the shop changed, " + with + " `--train`",
        Samples.of((double) (link.bytesDown() - before)),
        "the jar",
        Samples.of((double) Files.size(changed)),
        Unit.BYTES,
        Target.atMost(0.005));
  }
}
