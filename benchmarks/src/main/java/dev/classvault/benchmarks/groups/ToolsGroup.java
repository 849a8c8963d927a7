package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.ToolWorkload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Warm launches of short programs, everything protected, with no license check due. */
public final class ToolsGroup implements BenchmarkGroup {
  /** A way to start a launcher. Each has a cache of its own. */
  private record Way(String name, String label, Function<Customer, BenchmarkCommand> command) {}

  private static final Way SCRIPT = new Way("script", "", Customer::script);
  private static final List<Way> EVERY_WAY =
      List.of(
          SCRIPT,
          new Way("jar", ", by `java -jar` on the launcher", Customer::jar),
          new Way("run", ", by `classvault run`", Customer::classvaultRun));

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    PublisherHome site = PublisherHome.create(bench, "home");
    try (PublisherHome.Server server = site.serve()) {
      measure(site, server, ToolWorkload.hello(bench), EVERY_WAY, Target.atMost(8));
      measure(
          site, server, ToolWorkload.openApiGenerator(bench), List.of(SCRIPT), Target.atMost(1.1));
      measure(site, server, ToolWorkload.groovy(bench), EVERY_WAY, Target.atMost(1.1));
      measure(site, server, ToolWorkload.ecj(bench), List.of(SCRIPT), Target.atMost(1.1));
    }
  }

  private static void measure(
      PublisherHome site,
      PublisherHome.Server server,
      ToolWorkload tool,
      List<Way> ways,
      Target target)
      throws Exception {
    BenchmarkContext bench = site.bench();
    site.pack(tool.app(), tool.jar());
    List<Trial> trials = new ArrayList<>(List.of(tool.by(bench.java("-jar", tool.jar()))));
    for (Way way : ways) {
      Customer customer =
          site.install(tool.app() + "-" + way.name(), tool.app(), server.port(), "--recheck", "1h");
      trials.add(customer.warm(tool.by(way.command().apply(customer))));
    }
    List<Samples> times = Trial.alternate(bench.manyRuns(), trials.toArray(Trial[]::new));
    for (Way way : ways) {
      bench
          .report()
          .add(
              Row.ratio(
                  "Warm launch of " + tool.app() + way.label(),
                  times.get(1 + ways.indexOf(way)),
                  "`java -jar`",
                  times.get(0),
                  Unit.SECONDS,
                  way.equals(SCRIPT) ? target : Target.NONE));
    }
  }
}
