package dev.classvault.server.content;

import dev.classvault.proto.failure.Failure;
import dev.classvault.store.Store;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a store on threads of its own, so that no event loop ever waits for storage. */
public final class StoreReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoreReader.class);
  private static final int THREADS = 32;
  private static final int QUEUED_READS = 1 << 16;

  private final Store store;
  private final ThreadPoolExecutor threads;
  private final Map<String, CompletableFuture<Optional<byte[]>>> queued = new ConcurrentHashMap<>();
  private final LongAdder reads = new LongAdder();

  public StoreReader(Store store, String threadName) {
    this.store = store;
    this.threads =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(QUEUED_READS),
            new DefaultThreadFactory(threadName, true));
    threads.allowCoreThreadTimeOut(true);
  }

  /**
   * The object as of this call or later. Callers share a read only until it starts, so a crowd
   * costs few reads and yet nobody gets older bytes.
   */
  public CompletableFuture<Optional<byte[]>> read(String name) {
    CompletableFuture<Optional<byte[]>> mine = new CompletableFuture<>();
    CompletableFuture<Optional<byte[]>> other = queued.putIfAbsent(name, mine);
    if (other != null) {
      return other;
    }
    try {
      threads.execute(() -> run(name, mine));
    } catch (RejectedExecutionException e) {
      queued.remove(name);
      mine.completeExceptionally(new IOException("too many reads are waiting for the store", e));
    }
    return mine;
  }

  /** As {@link #read}, for an object that a complete store has. */
  public CompletableFuture<byte[]> require(String name) {
    return read(name).thenApply(found -> found.orElseThrow(() -> missing(name)));
  }

  /** The failure for a store that is empty, unmounted or half copied. */
  public static Failure missing(String name) {
    return Failure.setUp(
        "the store has no " + name + ".", "Check that it is mounted and completely copied.");
  }

  public static void warnOfDamage(String problem) {
    LOG.warn("The store is damaged: {} Run `classvault verify`.", problem);
  }

  private void run(String name, CompletableFuture<Optional<byte[]>> result) {
    queued.remove(name);
    reads.increment();
    try {
      result.complete(Optional.ofNullable(store.get(name)));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      result.completeExceptionally(e);
    }
  }

  public long reads() {
    return reads.sum();
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
