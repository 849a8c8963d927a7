package dev.classvault.benchmarks.report;

/** One line of the table, cell by cell. */
public record Row(
    String what, String median, String baseline, String ratio, String target, String result) {
  /** The ratio of two medians. {@code against} names the baseline. */
  public static Row ratio(
      String what, Samples measured, String against, Samples baseline, Unit unit, Target target) {
    double ratio = measured.median() / baseline.median();
    return new Row(
        what,
        measured.describe(unit),
        against + ": " + baseline.describe(unit),
        Unit.digits(ratio),
        target.text(),
        target.equals(Target.NONE) ? "" : verdict(target.isMet().test(ratio)));
  }

  /** An outcome that has no baseline. */
  public static Row check(String what, String outcome, String target, boolean met) {
    return new Row(what, outcome, "", "", target, verdict(met));
  }

  private static String verdict(boolean met) {
    return met ? "met" : "**missed**";
  }

  String markdown() {
    return "| " + String.join(" | ", what, median, baseline, ratio, target, result) + " |\n";
  }
}
