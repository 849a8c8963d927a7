package dev.classvault.client.admission;

import dev.classvault.client.cache.CacheSweeper;
import dev.classvault.client.cache.EncryptedCacheFile;
import dev.classvault.client.cache.ReleaseClaim;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Completes a running release in the cache, keeps it there, and clears out those it replaces. */
public final class CacheMaintenance implements AutoCloseable {
  /** Start-up is over when no new entry has been used for this long. */
  private static final int QUIET_MILLIS = 2_000;

  private static final int LONGEST_START_MILLIS = 120_000;
  private static final int FIRST_RETRY_MILLIS = 5_000;
  private static final int RETRIES = 8;

  private final ReleaseClient.Context context;
  private final Admission admission;
  private final Release release;
  private final CountDownLatch closed = new CountDownLatch(1);
  private @Nullable ReleaseClaim claim;

  CacheMaintenance(ReleaseClient.Context context, Admission admission, Release release) {
    this.context = context;
    this.admission = admission;
    this.release = release;
  }

  /** The order of use that earlier runs on this machine recorded, if any did. */
  public @Nullable UseOrder recordedOrder() {
    byte[] plain = orderFile().read();
    return plain == null ? null : UseOrder.decode(plain);
  }

  public void recordOrder(UseOrder order) {
    orderFile().write(Kind.FIRST_FORMAT, order.encode());
  }

  /** Any license for the release can open it. */
  private EncryptedCacheFile orderFile() {
    File file = new File(ReleaseClaim.folder(context.cache(), release.id()), "order");
    Secret key = release.verified().manifest().key().derive("recorded order key");
    return new EncryptedCacheFile(context.cache(), file, Kind.USE_ORDER, key);
  }

  /**
   * Starts to download the release, with the blocks of these uses first.
   *
   * @param excluded objects that the caller is about to ask for by name
   */
  public void startDownload(UseOrder order, List<Ref> excluded) {
    if (release.isComplete() || release.checkComplete()) {
      return;
    }
    Map<Hash, Ref> ordered = new LinkedHashMap<>();
    for (long use : order.uses()) {
      RootEntry entry = release.entry(use);
      for (Ref block : entry == null ? List.<Ref>of() : entry.root().blocksOf(entry.row())) {
        ordered.putIfAbsent(block.hash(), block);
      }
    }
    release.objects().forEach(object -> ordered.putIfAbsent(object.hash(), object));
    excluded.forEach(object -> ordered.remove(object.hash()));
    release.source().stream(new ArrayList<>(ordered.values()), false);
  }

  /** Keeps the release from being swept while this process runs it. */
  public synchronized void claim() {
    if (claim == null && closed.getCount() > 0) {
      List<Hash> hashes = new ArrayList<>(release.objects().stream().map(Ref::hash).toList());
      for (Root root : release.manifest().allRoots()) {
        if (root.publicHash() != null) {
          hashes.add(root.publicHash());
        }
      }
      claim = new ReleaseClaim(context.cache(), context.license().id(), release.id(), hashes);
    }
  }

  /** Waits for the end of start-up, then frees what it needed. False if closed before that. */
  public boolean awaitEndOfStartUp() {
    int seen = -1;
    for (int waited = 0;
        seen != release.uses().size() && waited < LONGEST_START_MILLIS;
        waited += QUIET_MILLIS) {
      seen = release.uses().size();
      if (Threads.await(closed, QUIET_MILLIS)) {
        return false;
      }
    }
    release.blocks().endStartUp();
    return true;
  }

  /** Waits for the download, restarts it a few times if it fails, and then sweeps. */
  public void complete() {
    for (int retry = 0; retry < RETRIES && !isCompleteWithin(Long.MAX_VALUE); retry++) {
      if (Threads.await(closed, (long) FIRST_RETRY_MILLIS << retry)) {
        return;
      }
      release.source().stream(release.objects(), false);
    }
    sweep();
  }

  public boolean isCompleteWithin(long millis) {
    return release.isComplete()
        || (release.source().awaitStream(millis) && release.checkComplete());
  }

  /** Checks every cached object and fetches the rest, or throws the reason why not. */
  public void fetchAll() {
    claim();
    release.source().discardDamaged(release.objects());
    release.source().fetchAll(Kind.BLOCK, release.objects());
    release.checkComplete();
    sweep();
  }

  /** Also ends idle connections, for whose threads an exiting JVM would wait 300 ms. */
  public synchronized void sweep() {
    context.transport().closeIdleConnections();
    if (closed.getCount() > 0) {
      new CacheSweeper(context.cache(), context.clock())
          .sweep(context.license().id(), admission.needed(release));
    }
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    if (claim != null) {
      claim.close();
    }
  }
}
