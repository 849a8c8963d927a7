package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import java.time.Duration;

/** Parses and formats durations: a number followed by s, m, h or d. */
final class Durations {
  private static final String UNITS = "dhms";
  private static final long[] SECONDS = {86_400, 3600, 60, 1};

  private Durations() {}

  static Duration parse(String typed) {
    String text = typed.strip();
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    if (!text.matches("[0-9]{1,9}[" + UNITS + "]")) {
      throw Failure.usage(
          "\"" + typed + "\" is not a time span.", "Write it as in 90s, 30m, 72h, 14d or 0.");
    }
    int last = text.length() - 1;
    return Duration.ofSeconds(
        Long.parseLong(text.substring(0, last)) * SECONDS[UNITS.indexOf(text.charAt(last))]);
  }

  static String format(long seconds) {
    int unit = 0;
    while (seconds % SECONDS[unit] != 0) {
      unit++;
    }
    return seconds == 0 ? "0" : seconds / SECONDS[unit] + UNITS.substring(unit, unit + 1);
  }
}
