package dev.classvault.server.access;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import org.jspecify.annotations.Nullable;

/** The result of looking up a license token in the store. */
public sealed interface LicenseLookup {
  /** The store's key list is valid, and no license has this token. */
  record Unknown() implements LicenseLookup {}

  /**
   * The store has a record with the token's id, but it or the key list has an invalid signature.
   */
  record Unverified(byte[] keyList, byte[] license, Failure failure) implements LicenseLookup {}

  /** A verified license that is revoked. */
  record Revoked(CheckedRecord<KeyList> keyList, CheckedRecord<LicenseRecord> license)
      implements LicenseLookup {}

  /**
   * A verified license that is not revoked. It may have expired.
   *
   * @param pointer the pointer of its channel; null if the store has none
   */
  record Licensed(
      CheckedRecord<KeyList> keyList,
      CheckedRecord<LicenseRecord> license,
      @Nullable CheckedRecord<Pointer> pointer)
      implements LicenseLookup {
    public LicenseTerms terms() {
      return license.get().terms();
    }
  }
}
