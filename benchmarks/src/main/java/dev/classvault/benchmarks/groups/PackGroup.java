package dev.classvault.benchmarks.groups;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.Folders;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.programs.Rezip;
import dev.classvault.benchmarks.report.Report;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.benchmarks.workload.Jars;
import dev.classvault.benchmarks.workload.ShopApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;

/** First and later packs, and the bytes that they store. */
public final class PackGroup implements BenchmarkGroup {
  private static final String REZIP = "zip again";

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    shop(bench);
    Path jar = bench.input("openapi-generator-cli");
    List<Samples> times =
        Trial.alternate(
            bench.runs(), rezip(bench, jar), () -> pack(PublisherHome.create(bench, "tool"), jar));
    bench
        .report()
        .add(
            Row.ratio(
                "First pack of openapi-generator",
                times.get(1),
                REZIP,
                times.get(0),
                Unit.SECONDS,
                Target.atMost(0.6)));
  }

  private static void shop(BenchmarkContext bench) throws Exception {
    Path jar = ShopApp.jar(bench);
    Path changed = ShopApp.changedJar(bench);
    Samples stored = new Samples();
    Samples again = new Samples();
    List<Samples> times =
        Trial.alternate(
            bench.runs(),
            rezip(bench, jar),
            () -> {
              PublisherHome publisher = PublisherHome.create(bench, "shop");
              double first = publisher.pack("app", jar);
              stored.add((double) Folders.size(publisher.store()));
              again.add(pack(publisher, changed));
              return first;
            });
    Report report = bench.report();
    report.add(
        Row.ratio(
            "Bytes stored for the shop",
            stored,
            "the jar",
            Samples.of((double) Files.size(jar)),
            Unit.BYTES,
            Target.atMost(0.7)));
    report.add(
        Row.ratio(
            "First pack of the shop",
            times.get(1),
            REZIP,
            times.get(0),
            Unit.SECONDS,
            Target.atMost(0.6)));
    report.add(
        Row.ratio(
            "Pack of the shop after one class changed",
            again,
            REZIP,
            times.get(0),
            Unit.SECONDS,
            Target.atMost(0.3)));
  }

  private static double pack(PublisherHome publisher, Path jar)
      throws IOException, InterruptedException {
    double seconds = publisher.pack("app", jar);
    publisher.verify();
    return seconds;
  }

  private static Trial rezip(BenchmarkContext bench, Path jar) {
    Path zip = bench.folder().resolve("again.zip");
    return () -> {
      Files.deleteIfExists(zip);
      double seconds = bench.java("-jar", Jars.of(bench, Rezip.class), jar, zip).run().seconds();
      try (ZipFile in = new ZipFile(jar.toFile());
          ZipFile out = new ZipFile(zip.toFile())) {
        if (out.size() < in.size()) {
          throw new IllegalStateException(zip + " lacks entries of " + jar);
        }
      }
      return seconds;
    };
  }
}
