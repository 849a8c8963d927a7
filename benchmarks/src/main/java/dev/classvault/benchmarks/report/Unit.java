package dev.classvault.benchmarks.report;

import java.math.BigDecimal;
import java.util.Locale;

/** The unit of a measurement. */
public enum Unit {
  SECONDS,
  BYTES,
  BYTES_PER_SECOND,
  PER_SECOND;

  public String format(double figure) {
    return switch (this) {
      case SECONDS -> figure < 1 ? digits(figure * 1e3) + " ms" : digits(figure) + " s";
      case BYTES -> figure < 1e6 ? digits(figure / 1e3) + " kB" : digits(figure / 1e6) + " MB";
      case BYTES_PER_SECOND -> BYTES.format(figure) + "/s";
      case PER_SECOND -> digits(figure) + "/s";
    };
  }

  /** Three significant digits. */
  static String digits(double figure) {
    return new BigDecimal(String.format(Locale.ROOT, "%.2e", figure)).toPlainString();
  }
}
