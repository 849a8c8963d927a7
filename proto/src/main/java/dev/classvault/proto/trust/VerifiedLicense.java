package dev.classvault.proto.trust;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;

/** The store's record of one license file, verified up to the root key. */
public record VerifiedLicense(KeyList keys, LicenseRecord record) {
  /** Verifies a signed key list and a signed license record. */
  public static VerifiedLicense verify(LicenseFile license, byte[] keyList, byte[] signedRecord) {
    KeyList keys = KeyList.verify(keyList, license.rootKey());
    LicenseRecord record = keys.license(signedRecord, license.id());
    if (!record.terms().tokenHash().equals(license.token().hash())) {
      throw Failure.altered("the record of another license was offered as " + license.id() + ".");
    }
    return new VerifiedLicense(keys, record);
  }

  /** This record's revision. Throws if it is older than the one that the client has seen. */
  public LicenseRevision revisionSince(LicenseRevision seen) {
    LicenseRevision revision = new LicenseRevision(keys.sequence(), record.sequence());
    // During a key replacement the list still has the old key, so its old records could be
    // replayed.
    boolean replayed = keys.licenseKeys().size() > 1 && revision.sequence() < seen.sequence();
    if (replayed || revision.isBefore(seen)) {
      throw TrustChain.stale(revision.keyList() < seen.keyList() ? "key list" : "license record");
    }
    return revision;
  }
}
