package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Customer;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.programs.EmbeddingHost;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.Jars;
import dev.classvault.benchmarks.workload.ToolWorkload;
import java.io.File;
import java.util.List;

/**
 * Compares a launch through the embedding API with {@code classvault run}, for a small and a large
 * application.
 */
public final class ApiGroup implements BenchmarkGroup {
  @Override
  public void run(BenchmarkContext bench) throws Exception {
    PublisherHome publisher = PublisherHome.create(bench, "home");
    try (PublisherHome.Server server = publisher.serve()) {
      measure(publisher, server.port(), ToolWorkload.hello(bench));
      measure(publisher, server.port(), ToolWorkload.openApiGenerator(bench));
    }
  }

  private static void measure(PublisherHome publisher, int port, ToolWorkload tool)
      throws Exception {
    BenchmarkContext bench = publisher.bench();
    String app = tool.app();
    publisher.pack(app, tool.jar(), "--library");
    Customer run = publisher.install(app + "-run", app, port);
    Customer script = publisher.install(app + "-script", app, port);
    Customer host = publisher.install(app + "-host", app, port);
    String classPath =
        Jars.of(bench, EmbeddingHost.class)
            + File.pathSeparator
            + bench.input("classvault-client-loader");
    Trial embedded =
        tool.by(
            host.using(
                bench.java(
                    "-cp",
                    classPath,
                    EmbeddingHost.class.getName(),
                    host.license(),
                    tool.mainClass())));
    host.fetch();
    embedded.run();
    List<Samples> times =
        Trial.alternate(
            bench.runs(),
            embedded,
            run.warm(tool.by(run.classvaultRun())),
            script.warm(tool.by(script.script())));
    String what = "Warm run of " + app + " through the API";
    bench
        .report()
        .add(
            Row.ratio(
                what,
                times.get(0),
                "`classvault run`",
                times.get(1),
                Unit.SECONDS,
                Target.atMost(1.2)));
    bench
        .report()
        .add(
            Row.ratio(
                what, times.get(0), "the start script", times.get(2), Unit.SECONDS, Target.NONE));
  }
}
