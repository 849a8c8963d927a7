package dev.classvault.benchmarks.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.benchmarks.harness.BenchmarkCommand;
import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.BenchmarkGroup;
import dev.classvault.benchmarks.harness.RunningProcess;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.wire.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Measures many concurrent first launches on a server with a small heap and some stalled clients.
 */
public final class ConcurrentLaunchGroup implements BenchmarkGroup {
  private static final int CLIENTS = 1000;
  private static final int STALLED = 100;
  private static final Pattern PORT = Pattern.compile("https://localhost:(\\d+)\\D");
  private static final Pattern METRICS = Pattern.compile("(http://localhost:\\d+/metrics)");

  @Override
  public void run(BenchmarkContext bench) throws Exception {
    ServedRelease served = new ServedRelease(bench, bench.input("groovy"));
    List<ServedRelease.Batch> batches = served.batches();
    int clients = bench.scaled(CLIENTS);
    int stalled = bench.scaled(STALLED);
    BenchmarkCommand serve = served.publisher().classvault("-Xmx256m");
    try (RunningProcess server = serve.with("serve", "--port", 0, "--metrics-port", 0).start()) {
      int port = Integer.parseInt(server.await(PORT));
      URI metrics = URI.create(server.await(METRICS));
      List<Double> seconds;
      double hanging;
      try (ConcurrentClients concurrent = new ConcurrentClients(served, port)) {
        List<ServedRelease.Batch> endless = List.of(repeated(batches.get(0)));
        int stalling =
            concurrent.run(stalled, () -> new SimulatedLaunch(served, endless, true)).size();
        seconds = concurrent.run(clients, () -> new SimulatedLaunch(served, batches, false));
        hanging = awaitGauge(metrics, "classvault_connections", stalling);
      }
      awaitGauge(metrics, "classvault_connections", 0);
      double leaked = awaitGauge(metrics, "classvault_buffer_bytes", 0);
      long size = batches.stream().mapToLong(batch -> batch.response().length).sum();
      boolean quiet = !Pattern.compile("ERROR|WARN|OutOfMemory").matcher(server.output()).find();
      int errors = clients - seconds.size();
      bench
          .report()
          .add(
              Row.check(
                  "%d cold downloads of %s at once, `-Xmx256m`, %d stalled readers"
                      .formatted(clients, Unit.BYTES.format((double) size), stalled),
                  "p50 %s, p99 %s; %d errors, %.0f still stalled, %.0f bytes leaked, peak memory %s"
                      .formatted(
                          percentile(seconds, 50),
                          percentile(seconds, 99),
                          errors,
                          hanging,
                          leaked,
                          Unit.BYTES.format(server.peakMemory())),
                  "no error, no leak",
                  errors == 0 && leaked == 0 && (int) hanging == stalled && quiet));
    }
  }

  /** A request of the maximum size, whose response will not be read. */
  private static ServedRelease.Batch repeated(ServedRelease.Batch batch) {
    byte[] hashes = new byte[Limits.BLOCKS_PER_REQUEST * Hash.LENGTH];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = batch.hashes()[i % batch.hashes().length];
    }
    return new ServedRelease.Batch(hashes, new byte[0]);
  }

  private static String percentile(List<Double> sorted, int percent) {
    return sorted.isEmpty()
        ? "none"
        : Unit.SECONDS.format(sorted.get((sorted.size() * percent + 99) / 100 - 1));
  }

  /**
   * Polls a gauge for up to five seconds until it drops to the expected value, and returns its last
   * value.
   */
  private static double awaitGauge(URI metrics, String gauge, int expected)
      throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try (InputStream in = metrics.toURL().openStream()) {
        String page = new String(in.readAllBytes(), UTF_8);
        String line = page.lines().filter(row -> row.startsWith(gauge)).findAny().orElseThrow();
        double value = Double.parseDouble(line.substring(gauge.length()));
        if (value <= expected || attempt == 50) {
          return value;
        }
      }
      Thread.sleep(100);
    }
  }
}
