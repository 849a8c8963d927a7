package dev.classvault.server.access;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import org.jspecify.annotations.Nullable;

/** What the store said of one token. */
public sealed interface LicenseLookup {
  /** The store is sound, and has no license with this token. */
  record Unknown() implements LicenseLookup {}

  /** The store has a record under the token's id, but it or the key list fails its signature. */
  record Unproven(byte[] keyList, byte[] license, Failure damage) implements LicenseLookup {}

  /** A verified license that is revoked. */
  record Revoked(CheckedRecord<KeyList> keyList, CheckedRecord<LicenseRecord> license)
      implements LicenseLookup {}

  /**
   * A verified license, which may have expired.
   *
   * @param pointer of its channel; null if nothing was ever published there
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
