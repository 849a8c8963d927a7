package dev.classvault.cli;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.license.Renewal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** Parses and formats dates. Only ISO 8601 is accepted, since 03/04/2027 is ambiguous. */
final class Dates {
  private Dates() {}

  static LocalDate parse(String typed) {
    try {
      return typed.strip().equals("never") ? Renewal.NEVER : LocalDate.parse(typed.strip());
    } catch (DateTimeParseException e) {
      throw Failure.usage(
          "\"" + typed + "\" is not a date in the form year-month-day.",
          "Write it as in 2030-12-31, or as never.");
    }
  }

  static String format(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
