package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.store.Store;
import dev.classvault.tool.records.VerifiedStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A lease that makes pruning and publishing of one app mutually exclusive. Each side writes a
 * marker object before it looks for the other's, so at least one sees the other. Publishers may run
 * concurrently, and a pruner backs off. A marker expires unless it is renewed, so a crashed holder
 * blocks others only briefly.
 */
final class StoreLease implements Closeable {
  /** The pruner's marker could not be written. */
  static final class UnwritableException extends IOException {
    private static final long serialVersionUID = 1;

    private final IOException error;

    private UnwritableException(IOException error) {
      super(error);
      this.error = error;
    }

    IOException error() {
      return error;
    }
  }

  private static final Duration EXPIRY = Duration.ofSeconds(60);
  private static final Duration RENEWAL = Duration.ofSeconds(5);

  /**
   * A holder that has not renewed for this long gives up, before others consider the lease expired.
   */
  private static final Duration LONGEST_GAP = Duration.ofSeconds(45);

  /** Only a marker's name and time matter, and an empty file fits on a disk with no free block. */
  private static final byte[] EMPTY = {};

  private static final String PUBLISH = "publish-";
  private static final String PRUNE = "prune-";

  private final Store unverified;
  private final String folder;
  private final String name;
  private final Timer timer;
  private volatile long renewed = System.currentTimeMillis();
  private boolean closed;

  private StoreLease(VerifiedStore store, String app, String kind) throws IOException {
    unverified = store.unverified();
    folder = StoreLayout.markers(app);
    name = folder + kind + UUID.randomUUID();
    unverified.putIfAbsent(name, EMPTY);
    timer = new Timer("classvault-lease", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            try {
              renew();
            } catch (IOException | Failure e) {
              store.listener().notice("could not renew the marker " + name + ".");
            }
          }
        },
        RENEWAL.toMillis(),
        RENEWAL.toMillis());
  }

  static StoreLease acquireForPublishing(VerifiedStore store, String app) throws IOException {
    StoreLease lease = new StoreLease(store, app, PUBLISH);
    try {
      for (int round = 0; lease.hasOtherMarker(PRUNE); round++) {
        pause(store, round, "a prune of " + app);
      }
      return lease;
    } catch (IOException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  static StoreLease acquireForPruning(VerifiedStore store, String app) throws IOException {
    for (int round = 0; ; round++) {
      StoreLease lease;
      try {
        lease = new StoreLease(store, app, PRUNE);
      } catch (IOException e) {
        throw new UnwritableException(e);
      }
      boolean alone = false;
      try {
        alone = !lease.hasOtherMarker(PUBLISH) && !lease.hasOtherMarker(PRUNE);
        if (alone) {
          return lease;
        }
      } finally {
        if (!alone) {
          lease.close();
        }
      }
      pause(store, round, "other work on " + app);
    }
  }

  /**
   * Whether any unexpired marker exists. It uses the local clock, since the caller has no marker
   * that shows the store's time.
   */
  static boolean isAnyHeld(VerifiedStore store, String app) throws IOException {
    Instant limit = Instant.now().minus(EXPIRY);
    return store.unverified().list(StoreLayout.markers(app)).stream()
        .anyMatch(marker -> marker.modified().isAfter(limit));
  }

  private static void pause(VerifiedStore store, int round, String what) throws IOException {
    if (round == 0) {
      store.listener().notice("waiting for " + what + "; if it was killed, this takes a minute.");
    }
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(200, 600));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("waiting for " + what);
    }
  }

  /**
   * Whether another unexpired marker of this kind exists. Ages use only the store's clock. Expired
   * markers are deleted.
   */
  private boolean hasOtherMarker(String kind) throws IOException {
    List<Store.Item> markers = unverified.list(folder);
    Instant now =
        markers.stream()
            .filter(marker -> marker.name().equals(name))
            .findAny()
            .orElseThrow(StoreLease::lost)
            .modified();
    boolean live = false;
    for (Store.Item marker : markers) {
      if (marker.name().startsWith(folder + kind) && !marker.name().equals(name)) {
        if (marker.modified().plus(EXPIRY).isBefore(now)) {
          unverified.delete(marker.name());
        } else {
          live = true;
        }
      }
    }
    return live;
  }

  private synchronized void renew() throws IOException {
    long started = System.currentTimeMillis();
    if (!closed && isHeld() && unverified.compareAndSwap(name, EMPTY, EMPTY)) {
      renewed = started;
    }
  }

  private boolean isHeld() {
    return System.currentTimeMillis() - renewed < LONGEST_GAP.toMillis();
  }

  /** Fails if the lease is lost. Call it before each step that needs the lease. */
  void check() {
    if (!isHeld()) {
      throw lost();
    }
  }

  private static Failure lost() {
    return Failure.setUp(
        "this command was paused or cut off from the store for so long that it cannot safely go on.",
        "Run it again.");
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    timer.cancel();
    unverified.delete(name);
  }
}
