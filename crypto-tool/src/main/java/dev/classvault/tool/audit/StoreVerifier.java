package dev.classvault.tool.audit;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.EpochRecord;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.records.Epochs;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.release.ReleaseContents;
import dev.classvault.tool.release.Releases;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Checks every signature and every hash in a store. It needs no secret. */
public final class StoreVerifier {
  /** The counts of what was checked, and for each fault a sentence that names the object. */
  public record Report(int apps, int releases, int objects, int licenses, List<String> faults) {}

  private interface Check {
    void run() throws IOException;
  }

  private final VerifiedStore store;
  private final Set<String> faults = new ConcurrentSkipListSet<>();
  private final Map<String, EpochRecord> epochs = new HashMap<>();
  private int releaseCount;
  private int objectCount;

  private StoreVerifier(VerifiedStore store) {
    this.store = store;
  }

  public static Report verify(VerifiedStore store) throws IOException {
    StoreVerifier verifier = new StoreVerifier(store);
    List<String> apps = store.apps();
    for (String app : apps) {
      verifier.app(app);
    }
    List<String> licenses = store.names(StoreLayout.LICENSES);
    Parallel.forEach(
        "Checking licenses",
        licenses,
        store.listener(),
        id -> verifier.check(() -> verifier.license(id)));
    return new Report(
        apps.size(),
        verifier.releaseCount,
        verifier.objectCount,
        licenses.size(),
        List.copyOf(verifier.faults));
  }

  private void app(String app) throws IOException {
    Releases releases = new Releases(store, app);
    for (String channel : store.channels(app)) {
      check(() -> releases.on(channel));
    }
    List<String> ids = store.names(StoreLayout.releases(app));
    List<ReleaseRecord> records = new ArrayList<>();
    Set<Hash> objects = new HashSet<>();
    for (String id : ids) {
      check(
          () -> {
            StoredRecord<ReleaseRecord> release = store.release(app, id);
            if (release != null) {
              records.add(release.value());
              objects.addAll(new ReleaseContents(store, release.value()).allObjects());
            }
          });
    }
    check(() -> epoch(app, records.stream().mapToInt(ReleaseRecord::epoch).max().orElse(0)));
    // Unreferenced objects are checked too, since the next pack would reuse a damaged one.
    for (String name : store.names(StoreLayout.objects(app))) {
      Hash hash = Hash.fromHex(name);
      if (hash != null) {
        objects.add(hash);
      }
    }
    Parallel.forEach(
        "Checking " + app, objects, store.listener(), hash -> check(() -> store.object(app, hash)));
    releaseCount += ids.size();
    objectCount += objects.size();
  }

  private void epoch(String app, int released) throws IOException {
    long seen = Math.max(released, store.rollbackGuard().currentEpoch(app).get());
    StoredRecord<EpochRecord> epoch = store.epoch(app);
    if (epoch == null) {
      if (seen > 0) {
        throw VerifiedStore.missing(StoreLayout.epoch(app));
      }
    } else if (epoch.value().current() < seen) {
      throw VerifiedStore.damaged(
          StoreLayout.epoch(app),
          "it is older than a release, or than one that these keys have seen; run `classvault keys rotate`.");
    } else {
      epochs.put(app, epoch.value());
      if (new Epochs(store, app, KeyRole.RELEASE).evaluate(released).isRotationOwed()) {
        throw VerifiedStore.damaged(
            StoreLayout.epoch(app), "a rotation is owed; run `classvault keys rotate`.");
      }
    }
  }

  private void license(String id) throws IOException {
    StoredRecord<LicenseRecord> stored = store.license(id);
    Grant grant = stored == null ? null : stored.value().grant();
    if (stored == null || grant == null) {
      return;
    }
    LicenseStatus status = LicenseStatus.of(stored.value(), store);
    EpochRecord epoch = epochs.get(status.terms().app());
    if (status.state() == LicenseStatus.State.REVOKED) {
      throw VerifiedStore.damaged(
          StoreLayout.license(id), "it was revoked, but the store admits it; revoke it again.");
    }
    if (store.rollbackGuard().signedSequence(stored.value()) > stored.value().sequence()) {
      throw VerifiedStore.damaged(
          StoreLayout.license(id),
          "its terms are older than those that these keys signed; renew it.");
    }
    if (status.state() == LicenseStatus.State.ACTIVE
        && epoch != null
        && grant.epoch() < epoch.current()) {
      throw VerifiedStore.damaged(
          StoreLayout.license(id), "it lacks the current epoch key; renew it.");
    }
  }

  private void check(Check check) throws IOException {
    try {
      check.run();
    } catch (Failure.SetUp e) {
      // Such as a record that a later version wrote, which is not damage.
      throw e;
    } catch (Failure e) {
      faults.add(e.problem());
    } catch (IOException e) {
      // If the whole store is unavailable, this read throws too and ends the verification.
      store.unverified().get(StoreLayout.KEY_LIST);
      faults.add("cannot read " + e.getMessage() + ".");
    }
  }
}
