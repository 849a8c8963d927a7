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
  private record LaunchMethod(
      String name, String label, Function<Customer, BenchmarkCommand> command) {}

  private static final LaunchMethod SCRIPT = new LaunchMethod("script", "", Customer::script);
  private static final List<LaunchMethod> ALL_METHODS =
      List.of(
          SCRIPT,
          new LaunchMethod("jar", ", by `java -jar` on the launcher", Customer::jar),
          new LaunchMethod("run", ", by `classvault run`", Customer::classvaultRun));

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    PublisherHome publisher = PublisherHome.create(bench, "home");
    try (PublisherHome.Server server = publisher.serve()) {
      measure(publisher, server, ToolWorkload.hello(bench), ALL_METHODS, Target.atMost(8));
      measure(
          publisher,
          server,
          ToolWorkload.openApiGenerator(bench),
          List.of(SCRIPT),
          Target.atMost(1.1));
      measure(publisher, server, ToolWorkload.groovy(bench), ALL_METHODS, Target.atMost(1.1));
      measure(publisher, server, ToolWorkload.ecj(bench), List.of(SCRIPT), Target.atMost(1.1));
    }
  }

  private static void measure(
      PublisherHome publisher,
      PublisherHome.Server server,
      ToolWorkload tool,
      List<LaunchMethod> methods,
      Target target)
      throws Exception {
    BenchmarkContext bench = publisher.bench();
    publisher.pack(tool.app(), tool.jar());
    List<Trial> trials = new ArrayList<>(List.of(tool.by(bench.java("-jar", tool.jar()))));
    for (LaunchMethod method : methods) {
      Customer customer =
          publisher.install(
              tool.app() + "-" + method.name(), tool.app(), server.port(), "--recheck", "1h");
      trials.add(customer.warm(tool.by(method.command().apply(customer))));
    }
    List<Samples> times = Trial.alternate(bench.manyRuns(), trials.toArray(Trial[]::new));
    for (LaunchMethod method : methods) {
      bench
          .report()
          .add(
              Row.ratio(
                  "Warm launch of " + tool.app() + method.label(),
                  times.get(1 + methods.indexOf(method)),
                  "`java -jar`",
                  times.get(0),
                  Unit.SECONDS,
                  method.equals(SCRIPT) ? target : Target.NONE));
    }
  }
}
