package dev.classvault.client.release;

import dev.classvault.client.cache.DownloadLocks;
import dev.classvault.client.cache.ObjectFolder;
import dev.classvault.client.jvm.Task;
import dev.classvault.client.jvm.Threads;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Downloads what the cache lacks: in a <em>stream</em> of batches, and singly where a thread needs
 * an object now. Callers wait while the client's own threads make the requests. Of the processes on
 * one cache, one streams and the others follow its files. This object's monitor guards its
 * collections and counts, and is never held during a request.
 */
public final class Download extends ObjectSource {
  /** Two, so that one fills the link while the other's request is on its way. */
  private static final int STREAM_THREADS = 2;

  private static final int BATCH_BYTES = 1 << 20;

  /** So that a request fits a socket's buffer: a write to a silent server has no time-out. */
  private static final int BATCH_OBJECTS = 512;

  /** How long a needed object may take in a running batch before it is asked for by itself. */
  private static final int BATCH_WAIT_MILLIS = 150;

  /** How long it waits for another process or request, which may have stalled. */
  private static final int STALL_MILLIS = 3_000;

  private static final int POLL_MILLIS = 20;
  private static final int SINGLE_REQUESTS = 4;

  private final ObjectRequests requests;
  private final DownloadLocks locks;
  private final Release.Listener listener;
  private final Object reporting = new Object();

  /** The order of the stream. It may name an object twice, or one that is no longer queued. */
  private final Deque<Ref> order = new ArrayDeque<>();

  private final Set<Hash> queued = new HashSet<>();
  private final Set<Hash> inBatch = new HashSet<>();
  private final Set<Hash> inSingleRequest = new HashSet<>();
  private Failure.@Nullable Unreachable outage;
  private volatile boolean leaderStalled;
  private int streamThreads;
  private long done;
  private long total;

  public Download(
      ObjectRequests requests,
      ObjectFolder folder,
      DownloadLocks locks,
      Release.Listener listener) {
    super(folder);
    this.requests = requests;
    this.locks = locks;
    this.listener = listener;
  }

  @Override
  byte[] fetch(Kind kind, Ref ref, @Nullable String className, boolean expected) {
    try {
      return Task.start("fetch", () -> fetchSingly(kind, ref, className)).get();
    } catch (Failure.Unreachable e) {
      if (expected) {
        throw Failure.badData(
            describe(kind, ref)
                + " in the cache was altered or deleted, and classvault "
                + e.problem(),
            e.remedy());
      }
      throw e;
    }
  }

  private byte[] fetchSingly(Kind kind, Ref ref, @Nullable String className) {
    Hash hash = ref.hash();
    BooleanSupplier hasRoom =
        () -> inSingleRequest.size() < SINGLE_REQUESTS && !inSingleRequest.contains(hash);
    synchronized (this) {
      await(() -> !inBatch.contains(hash), BATCH_WAIT_MILLIS);
      await(() -> has(ref) || (hasRoom.getAsBoolean() && locks.tryLock(hash)), STALL_MILLIS);
      total += queued.remove(hash) || inBatch.contains(hash) || has(ref) ? 0 : ref.sealedLength();
      inSingleRequest.add(hash);
    }
    try {
      byte[] bytes = folder.readIntact(ref);
      return bytes != null ? bytes : store(ref, requests.one(kind, ref, className));
    } finally {
      finish(inSingleRequest, ref);
    }
  }

  /** Waits on this monitor, and looks again now and then for what other processes have done. */
  private synchronized boolean await(BooleanSupplier condition, long millis) {
    return Threads.uninterruptibly(
        millis,
        (time, unit) -> {
          for (long start = System.nanoTime(); !condition.getAsBoolean(); wait(POLL_MILLIS)) {
            if (System.nanoTime() - start >= unit.toNanos(time)) {
              return false;
            }
          }
          return true;
        });
  }

  private byte[] store(Ref ref, byte[] bytes) {
    boolean isNew = !has(ref);
    folder.put(ref, bytes);
    advance(isNew ? bytes.length : 0);
    finish(inBatch, ref);
    return bytes;
  }

  private synchronized void finish(Set<Hash> running, Ref ref) {
    running.remove(ref.hash());
    locks.unlock(ref.hash());
    notifyAll();
  }

  /** The listener is other people's code, so it is called outside this object's monitor. */
  private void advance(long bytes) {
    synchronized (reporting) {
      long doneNow;
      long totalNow;
      synchronized (this) {
        done = Math.min(total, done + bytes);
        doneNow = done;
        totalNow = total;
      }
      listener.onProgress(doneNow, totalNow);
    }
  }

  @Override
  public synchronized void stream(List<Ref> refs, boolean first) {
    List<Ref> missing = new ArrayList<>();
    for (Ref ref : refs) {
      if (!has(ref) && !inBatch.contains(ref.hash()) && !inSingleRequest.contains(ref.hash())) {
        missing.add(ref);
        total += queued.add(ref.hash()) ? ref.sealedLength() : 0;
        outage = null;
      }
    }
    if (first) {
      prioritize(missing);
    } else {
      order.addAll(missing);
    }
    long wanted =
        Math.min(STREAM_THREADS, missing.isEmpty() ? 0 : 1 + (total - done) / BATCH_BYTES);
    for (; streamThreads < wanted; streamThreads++) {
      Threads.start("stream", this::drain);
    }
  }

  @Override
  synchronized void prioritize(List<Ref> refs) {
    for (int i = refs.size() - 1; i >= 0; i--) {
      if (queued.contains(refs.get(i).hash())) {
        order.addFirst(refs.get(i));
      }
    }
  }

  private void drain() {
    List<Ref> batch = List.of();
    try {
      for (batch = nextBatch(awaitLead()); !batch.isEmpty(); batch = nextBatch(awaitLead())) {
        requests.many(batch, this::store);
      }
      advance(0);
      endStreamThread(List.of(), null);
    } catch (RuntimeException | Error e) {
      endStreamThread(batch, e);
    }
  }

  /** Waits while another process streams this release. Returns whether this one does now. */
  private boolean awaitLead() {
    String release = requests.releaseId();
    while (!locks.tryLock(release)) {
      long seen = folder.lastAdded();
      BooleanSupplier givesUp = () -> leaderStalled || requests.isClosed() || !skipCached();
      if (!await(
          () -> givesUp.getAsBoolean() || folder.lastAdded() != seen || locks.tryLock(release),
          STALL_MILLIS)) {
        leaderStalled = true;
      }
      if (givesUp.getAsBoolean()) {
        return false;
      }
      advance(0);
    }
    return true;
  }

  /** Drops what the cache has from the head of the queue. Returns whether anything is left. */
  private synchronized boolean skipCached() {
    while (!order.isEmpty() && has(order.getFirst())) {
      Ref ref = order.removeFirst();
      done += queued.remove(ref.hash()) ? ref.sealedLength() : 0;
    }
    return !order.isEmpty();
  }

  /** Empty once nothing is queued. A leader leaves out what others are fetching singly. */
  private synchronized List<Ref> nextBatch(boolean leads) {
    if (folder.isFull()) {
      queued.clear();
    }
    List<Ref> batch = new ArrayList<>();
    for (long bytes = 0; bytes < BATCH_BYTES && batch.size() < BATCH_OBJECTS && skipCached(); ) {
      Ref ref = order.removeFirst();
      boolean wanted = queued.remove(ref.hash());
      if (wanted && leads && !locks.tryLock(ref.hash())) {
        done += ref.sealedLength();
      } else if (wanted) {
        inBatch.add(ref.hash());
        batch.add(ref);
        bytes += ref.sealedLength();
      }
    }
    return batch;
  }

  /** A failure empties the queue. Whoever needs one of its objects then asks for that by itself. */
  private synchronized void endStreamThread(List<Ref> unfinished, @Nullable Throwable failure) {
    if (failure != null) {
      queued.clear();
      unfinished.forEach(ref -> finish(inBatch, ref));
      total = done;
      outage = failure instanceof Failure.Unreachable unreachable ? unreachable : null;
    }
    if (!queued.isEmpty()) {
      // More was queued after this thread last looked.
      Threads.start("stream", this::drain);
    } else if (--streamThreads == 0) {
      locks.unlock(requests.releaseId());
      notifyAll();
    }
  }

  private boolean isComing(Hash hash) {
    return queued.contains(hash) || inBatch.contains(hash) || inSingleRequest.contains(hash);
  }

  @Override
  public boolean awaitStreamed(Ref ref) {
    return has(ref) || (await(() -> has(ref) || !isComing(ref.hash()), Long.MAX_VALUE) && has(ref));
  }

  @Override
  public boolean awaitStream(long millis) {
    return await(() -> streamThreads == 0, millis);
  }

  @Override
  synchronized void rethrowOutage() {
    if (outage != null) {
      throw outage;
    }
  }
}
