package dev.classvault.tool.records;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Reconstructs an app's epochs from all its releases and licenses. It reads every license in the
 * store, so it runs only when the epoch record may be out of date.
 */
final class EpochScan {
  /**
   * The state of one license.
   *
   * @param epoch the highest epoch that its record grants, or 0
   */
  private record LicenseState(
      String id, int epoch, boolean revoked, boolean expired, Instant written) {}

  private final VerifiedStore store;
  private final RollbackGuard rollbackGuard;
  private final String app;
  private final boolean isRecordStale;

  /** {@code isRecordStale} says that the epoch record is missing, or older than other evidence. */
  EpochScan(VerifiedStore store, String app, boolean isRecordStale) {
    this.store = store;
    this.rollbackGuard = store.rollbackGuard();
    this.app = app;
    this.isRecordStale = isRecordStale;
  }

  /**
   * Raises the claimed epochs to those found in the store, and requires a rotation if an active
   * license lacks the current key or a revoked one may have it.
   */
  EpochRecord reconstruct(EpochRecord claimed) throws IOException {
    List<ReleaseRecord> releases = new ArrayList<>();
    for (String id : store.names(StoreLayout.releases(app))) {
      StoredRecord<ReleaseRecord> release = store.readOrWarn(() -> store.release(app, id));
      if (release != null) {
        releases.add(release.value());
      }
    }
    int current =
        releases.stream().mapToInt(ReleaseRecord::epoch).reduce(claimed.current(), Math::max);
    List<LicenseState> licenses = readLicenses();
    Instant rotated =
        current > 1 && licenses.stream().anyMatch(LicenseState::revoked)
            ? rotationTime(current, releases)
            : Instant.MIN;

    int required = claimed.required();
    for (LicenseState license : licenses) {
      if (license.epoch() > claimed.pending()) {
        required = Math.max(required, license.epoch());
      }
      boolean isActiveWithoutKey =
          !license.revoked() && !license.expired() && license.epoch() < current;
      if (isActiveWithoutKey
          || (license.revoked() && !lacksCurrentKey(license, current, rotated))) {
        int unheld = Math.max(current, license.epoch()) + 1;
        required = Math.max(required, Math.max(unheld, claimed.pending()));
      }
    }
    return claimed.atLeast(new EpochRecord(app, current, Math.max(current, required), required));
  }

  private List<LicenseState> readLicenses() throws IOException {
    Queue<LicenseState> licenses = new ConcurrentLinkedQueue<>();
    long now = store.clock().instant().getEpochSecond();
    Parallel.forEach(
        "Reading licenses",
        store.unverified().list(StoreLayout.LICENSES),
        store.listener(),
        item -> {
          String id = item.name().substring(StoreLayout.LICENSES.length());
          StoredRecord<LicenseRecord> stored = store.readOrWarn(() -> store.license(id));
          if (stored != null && stored.value().terms().app().equals(app)) {
            Grant grant = stored.value().grant();
            licenses.add(
                new LicenseState(
                    id,
                    grant == null ? 0 : grant.epoch(),
                    grant == null || rollbackGuard.isRevoked(id),
                    rollbackGuard.withLatestTerms(stored.value()).terms().isExpiredAt(now),
                    item.modified()));
          }
        });
    return List.copyOf(licenses);
  }

  /**
   * The time of the oldest object that has the current epoch, or {@code Instant.MIN} if there is
   * none.
   */
  private Instant rotationTime(int current, List<ReleaseRecord> releases) throws IOException {
    List<Store.Item> items =
        isRecordStale ? List.of() : store.unverified().list(StoreLayout.app(app));
    return Stream.concat(
            items.stream()
                .filter(item -> item.name().equals(StoreLayout.epoch(app)))
                .map(Store.Item::modified),
            releases.stream()
                .filter(release -> release.epoch() == current)
                .map(ReleaseRecord::created))
        .min(Comparator.naturalOrder())
        .orElse(Instant.MIN);
  }

  /**
   * Whether a revoked license certainly lacks the current epoch key. A revoked record has no grant
   * to show that, so this compares the times of revocation and rotation.
   */
  private boolean lacksCurrentKey(LicenseState license, int current, Instant rotated)
      throws IOException {
    if (rollbackGuard.isRotatedOut(license.id())) {
      return license.epoch() < current;
    }
    if (license.epoch() > 0) {
      return false;
    }
    Instant remembered = rollbackGuard.revocationTime(license.id());
    return !license.written().isAfter(rotated)
        || (remembered != null && !remembered.isAfter(rotated));
  }
}
