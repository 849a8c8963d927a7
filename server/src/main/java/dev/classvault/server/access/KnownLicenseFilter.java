package dev.classvault.server.access;

import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.server.content.AsyncStoreReader;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Bloom filter of the license ids that are known to be in the store. It only chooses the queue
 * for a look-up and never affects the result, so a license that is not in the filter is still
 * found.
 */
final class KnownLicenseFilter {
  private static final Logger LOG = LoggerFactory.getLogger(KnownLicenseFilter.class);
  private static final int MOST_BYTES = 8 << 20;
  private static final int PROBES = 3;
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);
  private static final int PAUSE_PER_LISTING_TIME = 10;

  private final AtomicLongArray words;
  private final AtomicBoolean listing = new AtomicBoolean();
  private volatile long nextListingNanos = System.nanoTime();

  KnownLicenseFilter(long maximumBytes) {
    words = new AtomicLongArray((int) Math.min(MOST_BYTES, maximumBytes) / Long.BYTES);
  }

  void add(String id) {
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bit(id, probe);
      words.accumulateAndGet(bit / Long.SIZE, 1L << bit, (word, mask) -> word | mask);
    }
  }

  boolean mayContain(String id) {
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bit(id, probe);
      if ((words.get(bit / Long.SIZE) & (1L << bit)) == 0) {
        return false;
      }
    }
    return true;
  }

  /** A license id is already a hash prefix, so its bits are used directly for double hashing. */
  private int bit(String id, int probe) {
    long hash = Long.parseLong(id, 16);
    return Math.floorMod(hash + probe * (hash >>> 24), words.length() * Long.SIZE);
  }

  /** Adds all ids in the store in the background, unless a listing is running or ended recently. */
  void refresh(AsyncStoreReader reader) {
    long start = System.nanoTime();
    if (start - nextListingNanos < 0 || listing.getAndSet(true)) {
      return;
    }
    var unused =
        reader
            .forEachName(StoreLayout.LICENSES, this::addName)
            .whenComplete(
                (done, error) -> {
                  long end = System.nanoTime();
                  nextListingNanos =
                      end
                          + Math.max(
                              SHORTEST_PAUSE.toNanos(), PAUSE_PER_LISTING_TIME * (end - start));
                  listing.set(false);
                  if (error != null) {
                    LOG.warn("Cannot list the licenses: {}", error.getMessage());
                  }
                });
  }

  private void addName(String name) {
    String id = name.substring(StoreLayout.LICENSES.length());
    if (Names.isLicenseId(id)) {
      add(id);
    }
  }
}
