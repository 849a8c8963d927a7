package dev.classvault.tool.license;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.signed.LicenseTerms;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The terms that a renewal changes. A null component leaves that term unchanged.
 *
 * @param expires the last valid day, in UTC, or {@link #NEVER}
 */
public record Renewal(
    @Nullable LocalDate expires, @Nullable Duration offline, @Nullable Duration recheck) {
  public static final LocalDate NEVER = LocalDate.MAX;

  /** False if the renewal only grants the newest keys. */
  boolean changesTerms() {
    return expires != null || offline != null || recheck != null;
  }

  LicenseTerms apply(LicenseTerms terms) {
    return terms.amended(
        expires == null ? terms.expires() : firstRefusedSecond(expires),
        offline == null ? terms.offline() : seconds(offline),
        recheck == null ? terms.recheck() : seconds(recheck),
        terms.minimum());
  }

  static long firstRefusedSecond(@Nullable LocalDate lastDay) {
    if (lastDay == null || lastDay.equals(NEVER)) {
      return LicenseTerms.NEVER;
    }
    if (lastDay.getYear() < 1970 || lastDay.getYear() > 9999) {
      throw Failure.usage(
          "the date " + lastDay + " is out of range.", "Give one between 1970 and 9999.");
    }
    return lastDay.plusDays(1).atStartOfDay(ZoneOffset.UTC).toEpochSecond();
  }

  static long seconds(Duration span) {
    if (span.isNegative() || span.toDays() > 36_600) {
      throw Failure.usage("a time span is out of range.", "Give one between 0 and 100 years.");
    }
    return span.toSeconds();
  }
}
