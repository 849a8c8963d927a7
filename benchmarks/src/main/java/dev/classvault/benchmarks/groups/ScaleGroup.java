package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.GeneratedApp;
import dev.classvault.benchmarks.workload.ToolWorkload;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Checks that pack and launch times grow linearly: it compares a very large input with one a tenth
 * of its size, in a small heap.
 */
public final class ScaleGroup implements BenchmarkGroup {
  private static final String HEAP = "-Xmx512m";
  private static final int TIMES = 10;
  private static final String TENTH = "a tenth of it";

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    Path small = bench.folder().resolve("small.jar");
    Path large = bench.folder().resolve("large.jar");
    int classes = bench.scaled(400_000);
    measure(
        bench,
        String.format(Locale.ROOT, "%,d classes", classes),
        GeneratedApp.application(small, classes / TIMES, 0),
        GeneratedApp.application(large, classes, 0));
    int kibibytes = bench.scaled(1 << 20);
    measure(
        bench,
        "one resource of " + Unit.BYTES.format(kibibytes * 1024.0),
        GeneratedApp.application(small, 0, kibibytes / TIMES),
        GeneratedApp.application(large, 0, kibibytes));
  }

  private static void measure(
      BenchmarkContext bench, String what, ToolWorkload small, ToolWorkload large)
      throws Exception {
    Samples smallLaunches = new Samples();
    Samples largeLaunches = new Samples();
    List<Samples> packs =
        Trial.alternate(
            bench.fewRuns(),
            () -> packAndLaunch(bench, small, smallLaunches),
            () -> packAndLaunch(bench, large, largeLaunches));
    String suffix = what + " in `" + HEAP + "`";
    bench
        .report()
        .add(
            Row.ratio(
                "Pack of " + suffix,
                packs.get(1),
                TENTH,
                packs.get(0),
                Unit.SECONDS,
                Target.atMost(TIMES)));
    bench
        .report()
        .add(
            Row.ratio(
                "First launch that reads " + suffix,
                largeLaunches,
                TENTH,
                smallLaunches,
                Unit.SECONDS,
                Target.atMost(TIMES)));
  }

  private static double packAndLaunch(BenchmarkContext bench, ToolWorkload tool, Samples launches)
      throws Exception {
    PublisherHome publisher = PublisherHome.create(bench, "home");
    double seconds =
        publisher.classvault(HEAP).with("pack", tool.jar(), "--app", tool.app()).run().seconds();
    try (PublisherHome.Server server = publisher.serve(HEAP)) {
      Customer customer = publisher.install("customer", tool.app(), server.port());
      launches.add(tool.by(customer.firstLaunch().env("JAVA_OPTS", HEAP)).run());
    }
    return seconds;
  }
}
