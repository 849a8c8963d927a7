package dev.classvault.client.release;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.cache.DownloadLocks;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.jvm.Promise;
import dev.classvault.client.jvm.Threads;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Downloads what the cache lacks: in a <em>stream</em> of batches, and singly where a thread needs
 * an object now. Callers wait while the client's own threads make the requests. Of the processes on
 * one cache, one streams and the others follow its files. This object's monitor guards its
 * collections, and is never held during a request.
 */
public final class Download {
  /** Two, so that one fills the link while the other's request is on its way. */
  private static final int STREAMS = 2;

  private static final int BATCH_BYTES = 1 << 20;

  /** So that a request fits a socket's buffer: a write to a silent server has no time-out. */
  private static final int BATCH_OBJECTS = 512;

  private static final int URGENT_REQUESTS = 4;

  /** After this, a request stops queueing behind others, which may be sitting out an outage. */
  private static final int QUEUE_MILLIS = 3_000;

  /** How long a needed object may take in a running batch before it is asked for by itself. */
  private static final int BATCH_WAIT_MILLIS = 150;

  /** How long another process may add nothing to the cache before this one stops waiting for it. */
  private static final int OTHER_PROCESS_MILLIS = 3_000;

  private static final int POLL_MILLIS = 20;

  private final ObjectRequests requests;
  private final DownloadLocks locks;
  private final ObjectFolder folder;
  private final Release.Listener listener;
  private final Object reporting = new Object();
  private final Semaphore urgent = new Semaphore(URGENT_REQUESTS);

  /** The order of the stream. It may name an object twice, or one that is no longer queued. */
  private final Deque<Ref> order = new ArrayDeque<>();

  private final Set<Hash> queued = new HashSet<>();
  private final Set<Hash> inBatch = new HashSet<>();
  private final Set<Hash> asked = new HashSet<>();
  private final Map<Hash, Promise<byte[]>> awaited = new HashMap<>();
  private Promise<Boolean> drained = new Promise<>();
  private int streams;
  private long done;
  private long total;

  public Download(
      ObjectRequests requests,
      ObjectFolder folder,
      DownloadLocks locks,
      Release.Listener listener) {
    this.locks = locks;
    this.requests = requests;
    this.folder = folder;
    this.listener = listener;
    drained.complete(true);
  }

  /** Fetches one object ahead of the stream. */
  byte[] fetchNow(Kind kind, Ref ref, @Nullable String className) {
    Promise<byte[]> arrival;
    synchronized (this) {
      arrival = awaited.computeIfAbsent(ref.hash(), hash -> new Promise<>());
      if (asked.add(ref.hash())) {
        boolean coming = inBatch.contains(ref.hash());
        total += queued.remove(ref.hash()) || coming ? 0 : ref.sealedLength();
        Threads.start(
            "fetch", () -> fetch(kind, ref, className, arrival, coming ? BATCH_WAIT_MILLIS : 0));
      }
    }
    return arrival.get();
  }

  private void fetch(
      Kind kind, Ref ref, @Nullable String className, Promise<byte[]> arrival, int waitMillis) {
    if (arrival.await(waitMillis)) {
      return;
    }
    for (int waited = 0;
        waited < OTHER_PROCESS_MILLIS && !folder.has(ref) && !locks.tryLock(ref.hash());
        waited += POLL_MILLIS) {
      Threads.sleep(POLL_MILLIS);
    }
    boolean permitted = awaitTurn();
    try {
      // The stream or another process may have stored it since the caller looked.
      byte[] sealed = folder.read(ref);
      boolean isHere = sealed != null && ref.proves(sealed);
      arrived(
          ref, isHere ? requireNonNull(sealed) : store(ref, requests.one(kind, ref, className)));
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        asked.remove(ref.hash());
        awaited.remove(ref.hash(), arrival);
      }
      arrival.fail(e);
    } finally {
      locks.unlock(ref.hash());
      urgent.release(permitted ? 1 : 0);
    }
  }

  private boolean awaitTurn() {
    try {
      return urgent.tryAcquire(QUEUE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      return false;
    }
  }

  private byte[] store(Ref ref, byte[] sealed) {
    folder.put(ref, sealed);
    locks.unlock(ref.hash());
    return sealed;
  }

  private void arrived(Ref ref, byte[] sealed) {
    synchronized (this) {
      boolean expected = asked.remove(ref.hash());
      expected |= inBatch.remove(ref.hash());
      done = Math.min(total, done + (expected ? sealed.length : 0));
      Promise<byte[]> arrival = awaited.remove(ref.hash());
      if (arrival != null) {
        arrival.complete(sealed);
      }
    }
    report();
  }

  /** The listener is other people's code, so it is called outside this object's monitor. */
  private void report() {
    synchronized (reporting) {
      long doneNow;
      long totalNow;
      synchronized (this) {
        doneNow = done;
        totalNow = total;
      }
      listener.onProgress(doneNow, totalNow);
    }
  }

  /** Queues the objects that the cache lacks, in this order, before or behind those queued. */
  synchronized void stream(List<Ref> refs, boolean first) {
    List<Ref> missing = new ArrayList<>();
    for (Ref ref : refs) {
      if (!folder.has(ref) && !inBatch.contains(ref.hash()) && !asked.contains(ref.hash())) {
        missing.add(ref);
        total += queued.add(ref.hash()) ? ref.sealedLength() : 0;
      }
    }
    for (int i = 0; i < missing.size(); i++) {
      if (first) {
        order.addFirst(missing.get(missing.size() - 1 - i));
      } else {
        order.addLast(missing.get(i));
      }
    }
    if (streams == 0 && !missing.isEmpty()) {
      drained = new Promise<>();
    }
    long wanted = Math.min(STREAMS, missing.isEmpty() ? 0 : 1 + (total - done) / BATCH_BYTES);
    for (; streams < wanted; streams++) {
      Threads.start("stream", this::drain);
    }
  }

  /** Moves those that are queued to the front. */
  synchronized void prioritize(List<Ref> refs) {
    for (int i = refs.size() - 1; i >= 0; i--) {
      if (queued.contains(refs.get(i).hash())) {
        order.addFirst(refs.get(i));
      }
    }
  }

  private void drain() {
    for (List<Ref> batch = awaitBatch(); !batch.isEmpty(); batch = awaitBatch()) {
      try {
        requests.many(batch, (ref, bytes) -> arrived(ref, store(ref, bytes)));
      } catch (RuntimeException | Error e) {
        abandon(batch, e);
      }
    }
  }

  /** Waits while another process streams this release, unless that has stalled. */
  private List<Ref> awaitBatch() {
    long lastAdded = folder.lastAdded();
    for (int stalled = 0; !locks.tryLock(requests.releaseId()); stalled += POLL_MILLIS) {
      if (!skipCached() || stalled > OTHER_PROCESS_MILLIS || requests.isClosed()) {
        return nextBatch(false);
      }
      report();
      Threads.sleep(POLL_MILLIS);
      stalled = folder.lastAdded() == lastAdded ? stalled : 0;
      lastAdded = folder.lastAdded();
    }
    return nextBatch(true);
  }

  /** Drops what the cache has from the head of the queue. Returns whether anything is left. */
  private synchronized boolean skipCached() {
    while (!order.isEmpty() && folder.has(order.getFirst())) {
      Ref ref = order.removeFirst();
      done += queued.remove(ref.hash()) ? ref.sealedLength() : 0;
    }
    return !order.isEmpty();
  }

  /**
   * An empty batch ends the calling thread. With {@code locking}, it leaves out what others are
   * fetching.
   */
  private synchronized List<Ref> nextBatch(boolean locking) {
    if (folder.isFull()) {
      dropQueue();
    }
    List<Ref> batch = new ArrayList<>();
    for (long bytes = 0; skipCached() && bytes < BATCH_BYTES && batch.size() < BATCH_OBJECTS; ) {
      Ref ref = order.removeFirst();
      if (queued.remove(ref.hash()) && (!locking || locks.tryLock(ref.hash()))) {
        inBatch.add(ref.hash());
        batch.add(ref);
        bytes += ref.sealedLength();
      }
    }
    if (batch.isEmpty() && --streams == 0) {
      locks.unlock(requests.releaseId());
      drained.complete(true);
    }
    return batch;
  }

  /** The stream stops. Whoever needs one of its objects asks for that by itself. */
  private synchronized void abandon(List<Ref> batch, Throwable cause) {
    for (Ref ref : batch) {
      inBatch.remove(ref.hash());
      locks.unlock(ref.hash());
    }
    dropQueue();
    drained.fail(cause);
  }

  private void dropQueue() {
    order.clear();
    queued.clear();
  }

  /** Whether the stream is still to bring this object. */
  private synchronized boolean isComing(Ref ref) {
    return queued.contains(ref.hash())
        || inBatch.contains(ref.hash())
        || asked.contains(ref.hash());
  }

  /** Completes when the stream has ended, or fails with what stopped it. */
  synchronized Promise<Boolean> drained() {
    return drained;
  }

  /** Waits for an object that the stream is bringing, without moving it to the front. */
  boolean awaitStreamed(Ref ref) {
    Promise<byte[]> arrival;
    synchronized (this) {
      if (!isComing(ref)) {
        return folder.has(ref);
      }
      arrival = awaited.computeIfAbsent(ref.hash(), hash -> new Promise<>());
    }
    boolean arrived = false;
    while (!arrived && isComing(ref) && !folder.has(ref)) {
      arrived = arrival.await(POLL_MILLIS);
    }
    return folder.has(ref);
  }
}
