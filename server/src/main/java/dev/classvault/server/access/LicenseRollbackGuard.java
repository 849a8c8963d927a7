package dev.classvault.server.access;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import java.util.Comparator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the latest record seen of each license in a bounded cache, so that rolling the store back
 * undoes neither a revocation nor a change of terms.
 */
final class LicenseRollbackGuard {
  /** A verified record, and the key list that verifies it. */
  record VerifiedRecord(CheckedRecord<KeyList> keyList, CheckedRecord<LicenseRecord> license) {}

  /**
   * The latest record of one license.
   *
   * @param reported whether the store's rollback has been logged
   */
  private record Entry(VerifiedRecord latest, boolean reported) {}

  private static final Logger LOG = LoggerFactory.getLogger(LicenseRollbackGuard.class);

  /** Orders records from old to new. A revocation is always the newest, whatever its sequence. */
  private static final Comparator<LicenseRecord> AGE =
      Comparator.comparing(LicenseRecord::isRevoked).thenComparingLong(LicenseRecord::sequence);

  private final Cache<String, Entry> byId;

  LicenseRollbackGuard(long maximumBytes) {
    byId =
        Caffeine.newBuilder()
            .maximumWeight(maximumBytes)
            .weigher((String id, Entry entry) -> entry.latest().license().weight())
            .executor(Runnable::run)
            .build();
  }

  /** Returns the stored record, or a newer one that this server has seen before. */
  VerifiedRecord latest(String id, VerifiedRecord stored) {
    Entry entry =
        byId.asMap()
            .compute(
                id,
                (key, seen) -> seen == null ? new Entry(stored, false) : merge(id, seen, stored));
    return requireNonNull(entry).latest();
  }

  private static Entry merge(String id, Entry seen, VerifiedRecord stored) {
    VerifiedRecord before = seen.latest();
    if (AGE.compare(before.license().get(), stored.license().get()) <= 0
        || isSignedByRetiredKey(id, before, stored.keyList().get())) {
      return new Entry(stored, false);
    }
    if (!seen.reported()) {
      LOG.warn(
          "The store has gone back to an older record of license {}. The later one holds until"
              + " this server restarts. Run `classvault verify`.",
          id);
    }
    boolean keysMovedOn = stored.keyList().get().sequence() > before.keyList().get().sequence();
    return new Entry(
        keysMovedOn ? new VerifiedRecord(stored.keyList(), before.license()) : before, true);
  }

  /**
   * Whether the record's signing key has been retired since. A stolen key could have signed it with
   * any sequence, so it no longer counts.
   */
  private static boolean isSignedByRetiredKey(String id, VerifiedRecord before, KeyList now) {
    KeyList then = before.keyList().get();
    if (now.rootKey().equals(then.rootKey()) && now.sequence() <= then.sequence()) {
      return false;
    }
    try {
      now.license(before.license().bytes(), id);
      return false;
    } catch (Failure notSigned) {
      return true;
    }
  }
}
