package dev.classvault.benchmarks.server;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.RunningProcess;
import dev.classvault.benchmarks.harness.Trial;
import dev.classvault.benchmarks.report.Row;
import dev.classvault.benchmarks.report.Samples;
import dev.classvault.benchmarks.report.Target;
import dev.classvault.benchmarks.report.Unit;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.server.ClassServer;
import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Measures launch requests while many connections send invalid tokens, on a store with S3's
 * latency. Each launch uses a license that the server has not seen before.
 */
final class TokenFlood {
  private static final int CONNECTIONS = 4000;
  private static final int STORE_MILLIS = 20;
  private static final int RAMP_MILLIS = 8000;

  private static final String SCRIPT =
      """
      function request()
        local digits = ("x"):rep(64):gsub("x", function() return ("%x"):format(math.random(0, 15)) end)
        return wrk.format("GET", nil, {Authorization = "Bearer " .. digits})
      end
      """;

  private TokenFlood() {}

  static void measure(BenchmarkContext bench, ServedRelease served)
      throws IOException, InterruptedException {
    List<String> tokens = new ArrayList<>();
    Path file = bench.folder().resolve("flood.license");
    for (int i = 0; i < 2 * bench.runs(); i++) {
      served.publisher().issue(ServedRelease.APP, 8443, file);
      tokens.add(LicenseFile.read(file).token().header());
    }
    Path script = Files.writeString(bench.folder().resolve("flood.lua"), SCRIPT);
    int connections = bench.scaled(CONNECTIONS);
    LongAdder refused = new LongAdder();
    Consumer<AccessRecord> count = request -> refused.add(request.status() == 401 ? 1 : 0);
    try (Store store = Stores.open(served.publisher().store().toString());
        ClassServer server =
            ClassServer.builder(slow(store)).plainHttp().onRequest(count).start()) {
      URI launch = URI.create("http://127.0.0.1:" + server.port() + served.launchPath());
      launches(launch, List.of(served.authorization()));
      Samples quiet = launches(launch, tokens.subList(0, bench.runs()));
      RunningProcess flood =
          bench.command("wrk", "-t1", "-c", connections, "-d1h", "-s", script, launch).start();
      try (flood) {
        Thread.sleep(RAMP_MILLIS);
        if (refused.sum() < connections) {
          throw new IOException("wrk sent no flood:\n" + flood.output());
        }
        Samples flooded = launches(launch, tokens.subList(bench.runs(), tokens.size()));
        String what =
            "Server, on a store that takes %d ms: a launch while %,d connections send made-up tokens"
                .formatted(STORE_MILLIS, connections);
        bench.report().add(Row.ratio(what, flooded, "none", quiet, Unit.SECONDS, Target.NONE));
      }
    }
  }

  private static Samples launches(URI launch, List<String> tokens)
      throws IOException, InterruptedException {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    Samples samples = new Samples();
    for (String token : tokens) {
      HttpRequest request = HttpRequest.newBuilder(launch).header("Authorization", token).build();
      long start = System.nanoTime();
      int status = client.send(request, BodyHandlers.discarding()).statusCode();
      samples.add(Trial.secondsSince(start));
      if (status != 200) {
        throw new IOException("a launch was answered with " + status);
      }
    }
    return samples;
  }

  private static Store slow(Store store) {
    InvocationHandler delayed =
        (proxy, method, arguments) -> {
          Thread.sleep(STORE_MILLIS);
          return method.invoke(store, arguments);
        };
    return (Store)
        Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, delayed);
  }
}
