package dev.classvault.benchmarks.report;

/**
 * Collects the result table. Each row is also printed to stderr at once, since a full run takes
 * long.
 */
public final class Report {
  private final StringBuilder table =
      new StringBuilder(
          "| What | Median | Baseline | Ratio | Target | Result |\n|---|---|---|---|---|---|\n");

  public void add(Row row) {
    System.err.print(row.markdown());
    table.append(row.markdown());
  }

  public String table() {
    return table.toString();
  }
}
