package dev.classvault.tool.license;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Signs and stores one app's license records, each with a grant of all epoch keys up to a given
 * epoch.
 */
final class LicenseRecordWriter {
  private final VerifiedStore store;
  private final SigningKey key;
  private final List<Secret> epochKeys;

  LicenseRecordWriter(VerifiedStore store, String app, int epoch) throws IOException {
    this.store = store;
    this.key = store.signer(KeyRole.LICENSE);
    this.epochKeys = store.keyring().appSecret(app).epochKeys(epoch);
  }

  int epoch() {
    return epochKeys.size();
  }

  /**
   * Returns false if the stored record has changed since {@code before} was read. The terms must
   * come from a verified record or a new license.
   */
  boolean write(LicenseRecord record, @Nullable StoredRecord<LicenseRecord> before)
      throws IOException {
    LicenseTerms terms = record.terms();
    Grant grant = Grant.wrap(epochKeys, terms.grantKey(), terms.tokenHash());
    return write(store, key, record.withGrant(grant), before);
  }

  /** Signs and stores a record with its existing grant. Returns false on a conflict. */
  static boolean write(
      VerifiedStore store,
      SigningKey key,
      LicenseRecord record,
      @Nullable StoredRecord<LicenseRecord> before)
      throws IOException {
    if (!store.swap(StoreLayout.license(record.terms().id()), before, record.sign(key))) {
      return false;
    }
    store.rollbackGuard().recordTerms(record);
    return true;
  }
}
