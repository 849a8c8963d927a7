package dev.classvault.junit;

/** How a process ended, and what it printed, as UTF-8. */
public record Outcome(int exitCode, String stdout, String stderr) {
  /** Its stdout. Fails the test, with all the output, unless the exit code is 0. */
  public String success() {
    if (exitCode != 0) {
      throw new AssertionError("The process failed: " + this);
    }
    return stdout;
  }
}
