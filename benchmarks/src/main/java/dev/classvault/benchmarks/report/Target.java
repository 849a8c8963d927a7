package dev.classvault.benchmarks.report;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;

/** The bound on a ratio. */
public record Target(String text, DoublePredicate isMet) {
  /** For an informational row without a target. */
  public static final Target NONE = new Target("", ratio -> true);

  public static Target atMost(double bound) {
    return new Target(plain(bound) + " or less", ratio -> ratio <= bound);
  }

  public static Target atLeast(double bound) {
    return new Target(plain(bound) + " or more", ratio -> ratio >= bound);
  }

  private static String plain(double bound) {
    return BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
  }
}
