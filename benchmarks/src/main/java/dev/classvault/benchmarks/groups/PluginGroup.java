package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.ShopApp;
import dev.classvault.benchmarks.workload.ToolWorkload;
import dev.classvault.tool.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Compares a first pack through the Maven plugin with {@code classvault pack}, for a small and a
 * large jar.
 */
public final class PluginGroup implements BenchmarkGroup {
  /** Each line of the log starts with the milliseconds since Maven began. */
  private static final Pattern GOAL =
      Pattern.compile(
          "(?ms)^(\\d+) \\[INFO] --- classvault\\S*:pack .*^(\\d+) \\[INFO] BUILD SUCCESS");

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    Path hello = ToolWorkload.hello(bench).jar();
    // An untimed build, which downloads Maven's own plugins.
    plugin(bench, hello);
    measure(bench, "hello", hello);
    measure(bench, "the shop", ShopApp.jar(bench));
  }

  private static void measure(BenchmarkContext bench, String name, Path jar) throws Exception {
    List<Samples> times =
        Trial.alternate(
            bench.runs(),
            () -> PublisherHome.create(bench, "command").pack("app", jar),
            () -> plugin(bench, jar));
    bench
        .report()
        .add(
            Row.ratio(
                "First pack of " + name + " through the Maven plugin",
                times.get(1),
                "`classvault pack`",
                times.get(0),
                Unit.SECONDS,
                Target.atMost(1.2)));
  }

  private static double plugin(BenchmarkContext bench, Path jar)
      throws IOException, InterruptedException {
    PublisherHome publisher = PublisherHome.create(bench, "plugin");
    Path built = bench.checkout().resolve("benchmarks/target");
    String log =
        bench
            .command("mvn", "-B", "-f", built.resolve("classes/plugin-project.xml"), "validate")
            .with("-Dmaven.repo.local=" + built.resolve("repository"), "-Dinput=" + jar)
            .with("-Dplugin.version=" + Publisher.class.getPackage().getImplementationVersion())
            .env("MAVEN_OPTS", "-Dorg.slf4j.simpleLogger.showDateTime=true")
            .env("CLASSVAULT_HOME", publisher.home())
            .run()
            .expect("Published release")
            .output();
    publisher.verify();
    MatchResult goal = GOAL.matcher(log).results().findFirst().orElseThrow();
    return (Double.parseDouble(goal.group(2)) - Double.parseDouble(goal.group(1))) / 1000;
  }
}
