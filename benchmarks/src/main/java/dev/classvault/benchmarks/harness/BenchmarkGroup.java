package dev.classvault.benchmarks.harness;

/**
 * Benchmarks that share their set-up. It adds a row to the report for each, and throws if a run
 * fails.
 */
public interface BenchmarkGroup {
  void run(BenchmarkContext bench) throws Exception;
}
