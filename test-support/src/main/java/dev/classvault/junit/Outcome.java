package dev.classvault.junit;

/** The exit code of a finished process, and its output decoded as UTF-8. */
public record Outcome(int exitCode, String stdout, String stderr) {
  /** Returns stdout. Fails the test, showing all output, unless the exit code is 0. */
  public String success() {
    if (exitCode != 0) {
      throw new AssertionError("The process failed: " + this);
    }
    return stdout;
  }
}
