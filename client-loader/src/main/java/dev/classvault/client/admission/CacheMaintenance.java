package dev.classvault.client.admission;

import dev.classvault.client.cache.ReleaseClaim;
import dev.classvault.client.cache.CacheSweeper;
import dev.classvault.client.release.RootEntry;
import dev.classvault.client.release.Release;
import dev.classvault.client.jvm.Promise;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.release.UseOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Completes a running release in the cache, keeps it there, and clears out those it replaces. */
public final class CacheMaintenance implements AutoCloseable {
  /** Start-up is over when no new entry has been used for this long. */
  private static final int QUIET_MILLIS = 2_000;

  private static final int LONGEST_START_MILLIS = 120_000;
  private static final int FIRST_RETRY_MILLIS = 5_000;
  private static final int RETRIES = 8;

  private final ReleaseClient delivery;
  private final Release release;
  private final Promise<Boolean> closed = new Promise<>();
  private @Nullable ReleaseClaim claim;

  public CacheMaintenance(ReleaseClient delivery, Release release) {
    this.delivery = delivery;
    this.release = release;
  }

  /** Starts the stream for all but these objects, which the caller is about to ask for by name. */
  public void begin(List<Ref> exceptions) {
    begin(new UseOrder(new long[0]), exceptions);
  }

  /** As {@link #begin(List)}, with the blocks of these uses first. */
  public void begin(UseOrder order, List<Ref> exceptions) {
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
    for (Ref object : release.objects()) {
      ordered.putIfAbsent(object.hash(), object);
    }
    for (Ref exception : exceptions) {
      ordered.remove(exception.hash());
    }
    release.supply().stream(new ArrayList<>(ordered.values()), false);
  }

  /** Keeps the release from being swept while this process runs it. */
  public synchronized void claim() {
    if (claim == null && !closed.isDone()) {
      List<Hash> hashes = new ArrayList<>();
      for (Ref object : release.objects()) {
        hashes.add(object.hash());
      }
      for (Root root : release.manifest().allRoots()) {
        if (root.publicHash() != null) {
          hashes.add(root.publicHash());
        }
      }
      claim = new ReleaseClaim(delivery.cache(), delivery.licenseId(), release.held().id(), hashes);
    }
  }

  /** Waits for the end of start-up, then frees what it needed. False if closed before that. */
  public boolean awaitSettled() {
    int seen = -1;
    for (int waited = 0;
        seen != release.uses().size() && waited < LONGEST_START_MILLIS;
        waited += QUIET_MILLIS) {
      seen = release.uses().size();
      if (closed.await(QUIET_MILLIS)) {
        return false;
      }
    }
    release.blocks().settle();
    return true;
  }

  /** All the upkeep, for a thread of its own. */
  public void runUntilSettled() {
    claim();
    if (awaitSettled()) {
      complete();
    }
  }

  /** Sees the download through, starting it again some times if it fails, and then sweeps. */
  public void complete() {
    for (int retry = 0; retry < RETRIES && !isCompleteWithin(Long.MAX_VALUE); retry++) {
      if (closed.await((long) FIRST_RETRY_MILLIS << retry)) {
        return;
      }
      release.supply().stream(release.objects(), false);
    }
    delivery.admission().rest();
    sweep();
  }

  public boolean isCompleteWithin(long millis) {
    return release.isComplete()
        || (release.supply().awaitStream(millis) && release.checkComplete());
  }

  /** Checks every cached object and fetches the rest, or throws the reason why not. */
  public void fetchAll() {
    claim();
    release.supply().scrub(release.objects());
    release.supply().bring(Kind.BLOCK, release.objects());
    release.checkComplete();
    sweep();
  }

  public synchronized void sweep() {
    if (!closed.isDone()) {
      CacheSweeper.sweep(delivery.cache(), delivery.licenseId(), delivery.admission().needed(release));
    }
  }

  @Override
  public synchronized void close() {
    closed.complete(true);
    if (claim != null) {
      claim.close();
    }
  }
}
