package dev.classvault.tool.vault;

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
  private record Holder(String id, int epoch, boolean revoked, boolean expired, Instant written) {}

  private final VerifiedStore vault;
  private final RollbackGuard memory;
  private final String app;
  private final boolean isRecordStale;

  /** {@code isRecordStale} says that the epoch record is missing, or older than other evidence. */
  EpochScan(VerifiedStore vault, String app, boolean isRecordStale) {
    this.vault = vault;
    this.memory = vault.memory();
    this.app = app;
    this.isRecordStale = isRecordStale;
  }

  /**
   * Raises the claimed epochs to those found in the store, and requires a rotation if an active
   * license lacks the current key or a revoked one may have it.
   */
  EpochRecord correct(EpochRecord claimed) throws IOException {
    List<ReleaseRecord> releases = new ArrayList<>();
    for (String id : vault.names(StoreLayout.releases(app))) {
      StoredRecord<ReleaseRecord> release = vault.orNotice(() -> vault.release(app, id));
      if (release != null) {
        releases.add(release.value());
      }
    }
    int current =
        releases.stream().mapToInt(ReleaseRecord::epoch).reduce(claimed.current(), Math::max);
    List<Holder> holders = holders();
    Instant rotated =
        current > 1 && holders.stream().anyMatch(Holder::revoked)
            ? rotatedBy(current, releases)
            : Instant.MIN;

    int required = claimed.required();
    for (Holder holder : holders) {
      if (holder.epoch() > claimed.pending()) {
        required = Math.max(required, holder.epoch());
      }
      boolean isLockedOut = !holder.revoked() && !holder.expired() && holder.epoch() < current;
      if (isLockedOut || (holder.revoked() && !isShutOut(holder, current, rotated))) {
        int unheld = Math.max(current, holder.epoch()) + 1;
        required = Math.max(required, Math.max(unheld, claimed.pending()));
      }
    }
    return claimed.atLeast(new EpochRecord(app, current, Math.max(current, required), required));
  }

  private List<Holder> holders() throws IOException {
    Queue<Holder> holders = new ConcurrentLinkedQueue<>();
    long now = vault.clock().instant().getEpochSecond();
    Parallel.forEach(
        "Reading licenses",
        vault.store().list(StoreLayout.LICENSES),
        vault.listener(),
        item -> {
          String id = item.name().substring(StoreLayout.LICENSES.length());
          StoredRecord<LicenseRecord> stored = vault.orNotice(() -> vault.license(id));
          if (stored != null && stored.value().terms().app().equals(app)) {
            Grant grant = stored.value().grant();
            holders.add(
                new Holder(
                    id,
                    grant == null ? 0 : grant.epoch(),
                    grant == null || memory.isRevoked(id),
                    memory.latest(stored.value()).terms().isExpiredAt(now),
                    item.modified()));
          }
        });
    return List.copyOf(holders);
  }

  /**
   * The time of the oldest object that has the current epoch, or {@code Instant.MIN} if there is
   * none.
   */
  private Instant rotatedBy(int current, List<ReleaseRecord> releases) throws IOException {
    List<Store.Item> items = isRecordStale ? List.of() : vault.store().list(StoreLayout.app(app));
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
  private boolean isShutOut(Holder holder, int current, Instant rotated) throws IOException {
    if (memory.isRotatedOut(holder.id())) {
      return holder.epoch() < current;
    }
    if (holder.epoch() > 0) {
      return false;
    }
    Instant remembered = memory.revokedBy(holder.id());
    return !holder.written().isAfter(rotated)
        || (remembered != null && !remembered.isAfter(rotated));
  }
}
