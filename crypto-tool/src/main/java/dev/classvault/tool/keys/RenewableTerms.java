package dev.classvault.tool.keys;

import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;

/** The terms of a license that a renewal can change, as they were at one sequence. */
record RenewableTerms(long sequence, long expires, long offline, long recheck) {
  static RenewableTerms of(LicenseRecord record) {
    LicenseTerms terms = record.terms();
    return new RenewableTerms(record.sequence(), terms.expires(), terms.offline(), terms.recheck());
  }

  LicenseRecord applyTo(LicenseRecord record) {
    LicenseTerms terms = record.terms();
    return record.withTerms(terms.amended(expires, offline, recheck, terms.minimum()), sequence);
  }
}
