package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Report;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.ShopApp;
import java.util.List;

/** Warm launches of the Boot example, and its peak memory. */
public final class LaunchGroup implements BenchmarkGroup {
  private static final int REQUESTS = 50;
  private static final String PLAIN = "`java -jar`";

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    PublisherHome publisher = PublisherHome.create(bench, "home");
    publisher.pack("own", ShopApp.jar(bench), "--protect", ShopApp.PACKAGE);
    publisher.pack("all", ShopApp.jar(bench));
    try (PublisherHome.Server server = publisher.serve()) {
      Customer own = publisher.install("own", "own", server.port());
      Customer all = publisher.install("all", "all", server.port());
      BenchmarkCommand plain = bench.java("-jar", ShopApp.jar(bench));
      launch(plain, new Samples()).run();
      own.warm(launch(own.script(), new Samples()));
      all.warm(launch(all.script(), new Samples()));

      List<Samples> memory = List.of(new Samples(), new Samples(), new Samples());
      List<Samples> times =
          Trial.alternate(
              bench.runs(),
              launch(plain, memory.get(0)),
              own.settled(launch(own.script(), memory.get(1))),
              all.settled(launch(all.script(), memory.get(2))));
      Report report = bench.report();
      report.add(
          Row.ratio(
              "Warm launch of the shop, `--protect` its own packages",
              times.get(1),
              PLAIN,
              times.get(0),
              Unit.SECONDS,
              Target.atMost(0.55)));
      report.add(
          Row.ratio(
              "Warm launch of the shop, everything protected",
              times.get(2),
              PLAIN,
              times.get(0),
              Unit.SECONDS,
              Target.atMost(0.8)));
      report.add(
          Row.ratio(
              "Peak memory of the shop, `--protect` its own packages",
              memory.get(1),
              PLAIN,
              memory.get(0),
              Unit.BYTES,
              Target.atMost(1.15)));
      report.add(
          Row.ratio(
              "Peak memory of the shop, everything protected",
              memory.get(2),
              PLAIN,
              memory.get(0),
              Unit.BYTES,
              Target.atMost(1.15)));
    }
  }

  private static Trial launch(BenchmarkCommand start, Samples memory) {
    return () -> {
      try (ShopApp shop = new ShopApp(start)) {
        for (int request = 0; request < REQUESTS; request++) {
          shop.getFrontPage();
        }
        memory.add(shop.peakMemory());
        return shop.firstResponse();
      }
    };
  }
}
