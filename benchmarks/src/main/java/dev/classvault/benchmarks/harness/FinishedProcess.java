package dev.classvault.benchmarks.harness;

/** The run time and the combined stdout and stderr of a process that exited with 0. */
public record FinishedProcess(double seconds, String output) {
  /** Throws unless the output holds this text. */
  public FinishedProcess expect(String text) {
    require(text, output);
    return this;
  }

  /** Throws unless what a run produced holds the expected text. */
  public static void require(String expected, String produced) {
    if (!produced.contains(expected)) {
      throw new IllegalStateException("expected \"" + expected + "\" in:\n" + produced);
    }
  }
}
