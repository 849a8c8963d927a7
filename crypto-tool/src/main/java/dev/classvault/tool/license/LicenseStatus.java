package dev.classvault.tool.license;

import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.records.VerifiedStore;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A license's terms and current state. */
public record LicenseStatus(LicenseTerms terms, State state) {
  /** Only an active license is accepted by the server. */
  public enum State {
    ACTIVE,
    EXPIRED,
    REVOKED;

    /** The lower-case name that commands print. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static LicenseStatus of(LicenseRecord record, VerifiedStore store) {
    LicenseTerms terms = record.terms();
    if (record.isRevoked() || store.rollbackGuard().isRevoked(terms.id())) {
      return new LicenseStatus(terms, State.REVOKED);
    }
    boolean expired = terms.isExpiredAt(store.clock().instant().getEpochSecond());
    return new LicenseStatus(terms, expired ? State.EXPIRED : State.ACTIVE);
  }

  /** The last valid day, in UTC; null for never. */
  public @Nullable LocalDate lastDay() {
    return terms.expires() == LicenseTerms.NEVER ? null : LicenseTerms.lastDay(terms.expires());
  }
}
