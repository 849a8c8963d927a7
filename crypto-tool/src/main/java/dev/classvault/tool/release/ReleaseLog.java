package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An app's release records. Additions are serialised without a lock, so that two packs never take
 * the same version.
 *
 * <p>A pack writes its signed record to a head object by compare-and-swap, stores the record under
 * its id, and then replaces the head with the record's hash. A pack that finds a record in the head
 * completes those steps itself, so a crashed pack blocks nobody.
 */
final class ReleaseLog {
  private final VerifiedStore store;
  private final Store unverified;
  private final String app;
  private final String headName;
  private final Map<String, ReleaseRecord> releases = new ConcurrentHashMap<>();
  private byte @Nullable [] head;

  ReleaseLog(VerifiedStore store, String app) {
    this.store = store;
    this.unverified = store.unverified();
    this.app = app;
    this.headName = StoreLayout.lastAdded(app);
  }

  /** Reads the records that are new since the last call. */
  void read() throws IOException {
    Set<String> ids = new HashSet<>(store.names(StoreLayout.releases(app)));
    releases.keySet().retainAll(ids);
    ids.removeAll(releases.keySet());
    Parallel.forEach(
        "Reading releases",
        ids,
        store.listener(),
        id -> {
          StoredRecord<ReleaseRecord> release = store.readOrWarn(() -> store.release(app, id));
          if (release != null) {
            releases.put(id, release.value());
          }
        });
  }

  /**
   * Reads the head and the records in preparation for {@link #add}. The caller must hold a lease.
   */
  void readForAdding() throws IOException {
    byte[] found = unverified.get(headName);
    head = found;
    ReleaseRecord unfinished = found == null ? null : recordIn(found);
    // The unfinished release's manifest is gone if a prune ran after the crash.
    if (found != null
        && unfinished != null
        && unverified.exists(StoreLayout.object(app, unfinished.manifestHash()))) {
      finish(unfinished, found);
    }
    read();
  }

  private @Nullable ReleaseRecord recordIn(byte[] signed) {
    KeyList keys = store.keyList().value();
    try {
      return keys.release(
          signed, app, Hash.of(keys.payload(Kind.RELEASE, signed)).prefix(Names.RELEASE_ID_DIGITS));
    } catch (Failure e) {
      return null;
    }
  }

  /**
   * Returns false, and adds nothing, if another pack has added a release since {@link
   * #readForAdding}.
   */
  boolean add(ReleaseRecord release, byte[] signed) throws IOException {
    byte[] before = head;
    if (!(before == null
        ? unverified.putIfAbsent(headName, signed)
        : unverified.compareAndSwap(headName, before, signed))) {
      return false;
    }
    finish(release, signed);
    return true;
  }

  private void finish(ReleaseRecord release, byte[] signed) throws IOException {
    unverified.putIfAbsent(StoreLayout.release(app, release.id()), signed);
    byte[] finished = release.hash().bytes();
    unverified.compareAndSwap(headName, signed, finished);
    head = finished;
  }

  /** Newest first. */
  List<ReleaseRecord> withVersion(String version) {
    return releases.values().stream()
        .filter(release -> release.version().equals(version))
        .sorted(Comparator.comparing(ReleaseRecord::created).reversed())
        .toList();
  }

  int highestEpoch() {
    return releases.values().stream().mapToInt(ReleaseRecord::epoch).max().orElse(0);
  }

  /** A version made from the time in UTC, with a numeric suffix if that is taken. */
  String unusedVersion(Instant time) {
    String stamp =
        DateTimeFormatter.ofPattern("uuuuMMdd.HHmmss", Locale.ROOT)
            .format(time.atOffset(ZoneOffset.UTC));
    String version = stamp;
    for (int number = 2; !withVersion(version).isEmpty(); number++) {
      version = stamp + "-" + number;
    }
    return version;
  }
}
