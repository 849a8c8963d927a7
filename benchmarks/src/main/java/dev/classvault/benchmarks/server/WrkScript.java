package dev.classvault.benchmarks.server;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A script for the load generator wrk that cycles through a list of requests. */
record WrkScript(BenchmarkContext bench, Path script) {
  private static final Pattern RESULT = Pattern.compile("per second: (\\S+), errors: (\\d+)");

  private static final String SCRIPT =
      """
      local requests, turn = {}, 0
      function init()
        wrk.headers["Authorization"] = "%s"
        wrk.headers["Connection"] = "%s"
        for i, path in ipairs({%s}) do requests[i] = wrk.format(%s, path, nil, %s) end
      end
      function request()
        turn = turn %% #requests + 1
        return requests[turn]
      end
      function done(summary)
        local e = summary.errors
        io.write(string.format("per second: %%f, errors: %%d\\n",
          summary.requests / summary.duration * 1e6, e.connect + e.read + e.write + e.status))
      end
      """;

  /**
   * Writes a script.
   *
   * @param body the body of a POST, or empty for a GET
   * @param connection the value of the Connection header
   */
  static WrkScript of(
      BenchmarkContext bench,
      ServedRelease served,
      Collection<String> paths,
      byte[] body,
      String connection)
      throws IOException {
    StringBuilder escaped = new StringBuilder();
    for (byte b : body) {
      escaped.append('\\').append(b & 0xff);
    }
    Path script = Files.createTempFile(bench.folder(), "wrk", ".lua");
    Files.writeString(
        script,
        SCRIPT.formatted(
            served.authorization(),
            connection,
            paths.stream().map(path -> '"' + path + '"').collect(Collectors.joining(",\n")),
            body.length == 0 ? "'GET'" : "'POST'",
            body.length == 0 ? "nil" : "'" + escaped + "'"));
    return new WrkScript(bench, script);
  }

  /** Runs wrk, and returns the completed responses per second. Any error fails the run. */
  double run(int port, int seconds) throws IOException, InterruptedException {
    int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    String output =
        bench
            .command("wrk", "-t", threads, "-c", Math.max(64, threads), "-d", seconds)
            .with("-s", script, "https://127.0.0.1:" + port)
            .run()
            .output();
    Matcher result = RESULT.matcher(output);
    if (!result.find() || !result.group(2).equals("0") || result.group(1).startsWith("0.0")) {
      throw new IOException("wrk met errors, or got no response:\n" + output);
    }
    return Double.parseDouble(result.group(1));
  }
}
