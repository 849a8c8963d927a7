package dev.classvault.benchmarks.harness;

/** Rows that share their set-up. It adds each to the report, and throws if a run goes wrong. */
public interface BenchmarkGroup {
  void run(BenchmarkContext bench) throws Exception;
}
