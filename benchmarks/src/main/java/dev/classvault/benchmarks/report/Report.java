package dev.classvault.benchmarks.report;

/** The rows so far. Each also goes to stderr as it comes, since a whole run takes long. */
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
