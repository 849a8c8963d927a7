package dev.classvault.benchmarks.server;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.PublisherHome;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Compares class requests and bulk downloads with nginx serving the same bytes. */
public final class ServerGroup implements BenchmarkGroup {
  private static final int CLASSES = 200;
  private static final int WARM_UP_SECONDS = 12;
  private static final int RUN_SECONDS = 3;
  private static final byte[] GET = {};
  private static final String KEEP = "keep-alive";

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    Path jar = bench.input("openapi-generator-cli");
    ServedRelease served = new ServedRelease(bench, jar);
    Map<String, byte[]> byName = served.byName(someClasses(jar));
    List<ServedRelease.Batch> batches = served.batches();
    ServedRelease.Batch batch = batches.get(batches.size() / 2);
    Map<String, byte[]> files = new HashMap<>(byName);
    files.put(served.bulkPath(), batch.response());
    List<String> bulk = List.of(served.bulkPath());

    try (PublisherHome.Server ours = served.publisher().serve();
        Nginx nginx = Nginx.start(bench, served, files)) {
      WrkScript names = WrkScript.of(bench, served, byName.keySet(), GET, KEEP);
      double mean =
          byName.values().stream().mapToInt(bytes -> bytes.length).average().orElseThrow();
      names.run(ours.port(), WARM_UP_SECONDS);
      compare(
          bench,
          "Server, TLS: requests by name, " + Unit.BYTES.format(mean) + " each",
          Unit.PER_SECOND,
          () -> names.run(ours.port(), RUN_SECONDS),
          () -> names.run(nginx.port(), RUN_SECONDS));

      WrkScript post = WrkScript.of(bench, served, bulk, batch.hashes(), KEEP);
      WrkScript get = WrkScript.of(bench, served, bulk, GET, KEEP);
      post.run(ours.port(), WARM_UP_SECONDS / 2);
      compare(
          bench,
          "Server, TLS: bulk streams",
          Unit.BYTES_PER_SECOND,
          () -> post.run(ours.port(), RUN_SECONDS) * batch.response().length,
          () -> get.run(nginx.port(), RUN_SECONDS) * batch.response().length);

      WrkScript launches = WrkScript.of(bench, served, List.of(served.launchPath()), GET, "close");
      launches.run(ours.port(), WARM_UP_SECONDS / 2);
      String rate = Unit.PER_SECOND.format(launches.run(ours.port(), RUN_SECONDS));
      bench
          .report()
          .add(new Row("Server: launches, each with a TLS handshake", rate, "", "", "", ""));
    }
    TokenFlood.measure(bench, served);
  }

  private static void compare(
      BenchmarkContext bench, String what, Unit unit, Trial ours, Trial nginx) throws Exception {
    List<Samples> samples = Trial.alternate(bench.runs(), ours, nginx);
    bench
        .report()
        .add(Row.ratio(what, samples.get(0), "nginx", samples.get(1), unit, Target.atLeast(0.8)));
  }

  /** Class names sampled evenly from the jar. */
  private static List<String> someClasses(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      List<String> all =
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.contains("-"))
              .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
              .toList();
      return IntStream.range(0, CLASSES).mapToObj(i -> all.get(i * all.size() / CLASSES)).toList();
    }
  }
}
