package dev.classvault.tool.keys;

import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;

/** The license terms that a renewal can change, with the sequence of the record that had them. */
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
