package dev.classvault.server.content;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.failure.Text;
import dev.classvault.store.Store;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a store on its own thread pool, so that no event loop blocks on storage. */
public final class AsyncStoreReader implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AsyncStoreReader.class);

  private final Store store;
  private final ThreadPoolExecutor threads;
  private final Map<String, CompletableFuture<Optional<byte[]>>> queued = new ConcurrentHashMap<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final LongAdder reads = new LongAdder();

  public AsyncStoreReader(Store store, String threadName, int threadCount, int queuedReads) {
    this.store = store;
    this.threads =
        new ThreadPoolExecutor(
            threadCount,
            threadCount,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(queuedReads),
            new DefaultThreadFactory(threadName, true));
    threads.allowCoreThreadTimeOut(true);
  }

  /**
   * Reads an object. Callers share a read only while it is queued, so many callers cost few reads,
   * and none gets bytes from before its call.
   */
  public CompletableFuture<Optional<byte[]>> read(String name) {
    CompletableFuture<Optional<byte[]>> mine = new CompletableFuture<>();
    CompletableFuture<Optional<byte[]>> other = queued.putIfAbsent(name, mine);
    if (other != null) {
      return other;
    }
    unfinished.incrementAndGet();
    try {
      threads.execute(() -> run(name, mine));
    } catch (RejectedExecutionException e) {
      unfinished.decrementAndGet();
      queued.remove(name);
      mine.completeExceptionally(new IOException("too many reads are waiting for the store", e));
    }
    return mine;
  }

  /** Like {@link #read}, but fails if the object is missing. */
  public CompletableFuture<byte[]> require(String name) {
    return read(name).thenApply(found -> found.orElseThrow(() -> missing(name)));
  }

  /** Whether all threads are busy, so that a new read would be queued. */
  public boolean isSaturated() {
    return unfinished.get() >= threads.getMaximumPoolSize();
  }

  /** Calls the action with each name under the prefix, on one of this reader's threads. */
  public CompletableFuture<Void> forEachName(String prefix, Consumer<String> action) {
    Runnable listing =
        () -> {
          try {
            store.forEachName(prefix, action);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      return CompletableFuture.runAsync(listing, threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** The failure for a store that is empty, unmounted or half copied. */
  public static Failure missing(String name) {
    return Failure.setUp(
        "the store has no " + name + ".", "Check that it is mounted and completely copied.");
  }

  /** Logs why a record failed verification: it is damaged, or too new for this server. */
  public static void warnOfUnverified(Failure failure) {
    if (failure instanceof Failure.SetUp) {
      LOG.warn("This server is too old for the store: {}", Text.printable(failure.problem()));
    } else {
      warnOfDamage(failure.problem());
    }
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
    } finally {
      unfinished.decrementAndGet();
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
