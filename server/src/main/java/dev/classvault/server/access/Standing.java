package dev.classvault.server.access;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import org.jspecify.annotations.Nullable;

/** What the store said of one token. */
public sealed interface Standing {
  /** The store is sound, and has no license with this token. */
  record Unknown() implements Standing {}

  /** The store has a record under the token's id, but it or the key list fails its signature. */
  record Unproven(byte[] keyList, byte[] license, Failure damage) implements Standing {}

  /** A verified license that is revoked. */
  record Revoked(Checked<KeyList> keyList, Checked<LicenseRecord> license) implements Standing {}

  /**
   * A verified license, which may have expired.
   *
   * @param pointer of its channel; null if nothing was ever published there
   */
  record Licensed(
      Checked<KeyList> keyList, Checked<LicenseRecord> license, @Nullable Checked<Pointer> pointer)
      implements Standing {
    public LicenseTerms terms() {
      return license.get().terms();
    }
  }
}
