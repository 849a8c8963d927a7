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
import dev.classvault.benchmarks.workload.ToolWorkload;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.license.LicenseRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Compares routine commands in a store with many licenses and in one with ten, and times a rotation
 * at two sizes.
 */
public final class LicensesGroup implements BenchmarkGroup {
  private static final int FEW = 10;
  private static final int TIMES = 10;

  /** Issuing mostly waits for the disk. */
  private static final int ISSUERS = 16;

  private interface Operation {
    Trial at(PublisherHome publisher, int port) throws Exception;
  }

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    ToolWorkload hello = ToolWorkload.hello(bench);
    String app = hello.app();
    int count = Math.max(bench.scaled(100_000), TIMES);
    String many = String.format(Locale.ROOT, "%,d licenses", count);
    PublisherHome small = PublisherHome.create(bench, "few");
    PublisherHome large = PublisherHome.create(bench, "many");
    small.pack(app, hello.jar());
    large.pack(app, hello.jar());
    issue(small, app, FEW);
    issue(large, app, count / TIMES);
    Samples tenth = rotate(large, app, count / TIMES);
    issue(large, app, count - count / TIMES);
    bench
        .report()
        .add(
            Row.ratio(
                "`keys rotate` with " + many,
                rotate(large, app, count),
                "a tenth of them",
                tenth,
                Unit.SECONDS,
                Target.atMost(TIMES * 1.2)));

    Map<String, Operation> operations = new LinkedHashMap<>();
    operations.put("`pack`", (publisher, port) -> () -> publisher.pack(app, hello.jar()));
    operations.put(
        "`license issue`",
        (publisher, port) ->
            () -> publisher.issue(app, port, bench.folder().resolve("new.license")));
    operations.put(
        "Warm launch of hello, license checked,",
        (publisher, port) -> {
          Customer customer =
              publisher.install(publisher.home().getFileName() + "-customer", app, port);
          return customer.warm(hello.by(customer.script()));
        });
    try (PublisherHome.Server smallServer = small.serve();
        PublisherHome.Server largeServer = large.serve()) {
      for (Map.Entry<String, Operation> operation : operations.entrySet()) {
        List<Samples> times =
            Trial.alternate(
                bench.manyRuns(),
                operation.getValue().at(small, smallServer.port()),
                operation.getValue().at(large, largeServer.port()));
        bench
            .report()
            .add(
                Row.ratio(
                    operation.getKey() + " with " + many,
                    times.get(1),
                    "with " + FEW,
                    times.get(0),
                    Unit.SECONDS,
                    Target.atMost(1.2)));
      }
    }
  }

  /** Issues licenses in this process, since running a command for each would take hours. */
  private static void issue(PublisherHome home, String app, int count) throws Exception {
    ExecutorService issuers = Executors.newFixedThreadPool(ISSUERS);
    try (Publisher publisher = new Publisher(PublisherSettings.at(home.home()))) {
      List<Callable<Boolean>> work = new ArrayList<>();
      for (int number = 0; number < count; number++) {
        Path file = home.home().resolve(number + ".license");
        LicenseRequest request = LicenseRequest.of(app, "Customer " + number, "https://localhost");
        work.add(
            () -> {
              publisher.issue(request, file);
              return Files.deleteIfExists(file);
            });
      }
      for (Future<Boolean> issued : issuers.invokeAll(work)) {
        issued.get();
      }
    } finally {
      issuers.shutdownNow();
    }
  }

  private static Samples rotate(PublisherHome publisher, String app, int count) throws Exception {
    return Samples.of(
        publisher
            .classvault()
            .with("keys", "rotate", "--app", app)
            .run()
            .expect(count + " license")
            .seconds());
  }
}
