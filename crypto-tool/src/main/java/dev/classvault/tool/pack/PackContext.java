package dev.classvault.tool.pack;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.tool.work.WorkerPool;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The state that the roots of one pack share: the target, thread pools, memory budget and progress.
 */
final class PackContext implements AutoCloseable {
  /** Writes are I/O-bound, so this does not depend on the number of cores. */
  private static final int WRITERS = 16;

  private static final long HEAP_PER_WORKER = 64 << 20;

  private final PackTarget target;
  private final Secret contentSecret;
  private final ReuseIndex reuseIndex;
  private final PackRequest.Progress progress;
  private final WorkerPool workers;
  private final WorkerPool writers = new WorkerPool(WRITERS);
  private final AtomicLong spareMemory;

  // Both guarded by this.
  private long total;
  private long steps;

  PackContext(PackTarget target, PackRequest.Progress progress) {
    this.target = target;
    this.contentSecret = target.secret().content();
    this.reuseIndex = new ReuseIndex(target);
    this.progress = progress;
    long heap = Runtime.getRuntime().maxMemory();
    int cores = Runtime.getRuntime().availableProcessors();
    workers = new WorkerPool((int) Math.max(1, Math.min(cores, heap / HEAP_PER_WORKER)));
    spareMemory = new AtomicLong(Math.min(heap / 8, 256 << 20));
  }

  WorkerPool workers() {
    return workers;
  }

  ReuseIndex reuseIndex() {
    return reuseIndex;
  }

  Secret contentSecret() {
    return contentSecret;
  }

  Secret nameSalt() {
    return target.secret().nameSalt();
  }

  /** Reserves memory to keep plaintext for the second pass. If false, it must be read again. */
  boolean tryReserveMemory(int bytes) {
    return spareMemory.addAndGet(-bytes) >= 0;
  }

  /** Stores an object in the background, and counts its bytes if they are new. */
  void write(Hash hash, byte[] object, LongAdder newBytes) throws IOException {
    writers.submit(
        () -> {
          if (target.put(hash, object)) {
            newBytes.add(object.length);
          }
        });
  }

  void awaitWrites() throws IOException {
    workers.await();
    writers.await();
  }

  synchronized void addToTotal(long bytes) {
    total += bytes;
  }

  /**
   * Reports progress. Each byte counts twice: when it is checked, and when it is encrypted or
   * reused.
   */
  synchronized void reportProgress(long bytes) {
    steps += bytes;
    progress.report(steps / 2, total);
  }

  @Override
  public void close() {
    workers.close();
    writers.close();
  }
}
