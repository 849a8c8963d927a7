package dev.classvault.client.cache;

import dev.classvault.proto.crypto.Hash;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a release in the cache. Its folder lists its objects, and holds a pin for each license that
 * needs it and a locked lease for each program that runs it. Closing ends the lease.
 */
public final class ReleaseClaim implements AutoCloseable {
  static final String RELEASES = "releases";
  static final String LIST = "objects";
  static final String PIN = "pin-";
  static final String LEASE = "lease-";

  private static final int LOCK_MILLIS = 100;
  private static final AtomicLong SERIAL = new AtomicLong();

  private final File leaseFile;
  private final @Nullable ProcessLock lease;

  /** Claims these objects, and the public jars with these hashes. */
  public ReleaseClaim(AppCache cache, String licenseId, String releaseId, List<Hash> hashes) {
    File folder = folder(cache, releaseId);
    ByteBuffer list = ByteBuffer.allocate(hashes.size() * Hash.LENGTH);
    hashes.forEach(hash -> list.put(hash.bytes()));
    File pin = new File(folder, PIN + licenseId);
    if (!pin.setLastModified(System.currentTimeMillis())) {
      cache.write(pin, new byte[0]);
    }
    File listFile = new File(folder, LIST);
    if (!Arrays.equals(list.array(), AppCache.read(listFile, list.capacity()))) {
      cache.write(listFile, list.array());
    }
    leaseFile = new File(folder, LEASE + AppCache.PROCESS + "-" + SERIAL.incrementAndGet());
    lease = lease(leaseFile);
  }

  /** A sweep deletes a lease that it finds unlocked, as a new one is for a moment. */
  private static @Nullable ProcessLock lease(File file) {
    ProcessLock lock = ProcessLock.acquire(file, LOCK_MILLIS);
    if (lock == null || file.exists()) {
      return lock;
    }
    lock.close();
    return ProcessLock.acquire(file, LOCK_MILLIS);
  }

  public static File folder(AppCache cache, String releaseId) {
    return cache.file(RELEASES + "/" + releaseId);
  }

  @Override
  public void close() {
    if (lease != null) {
      lease.close();
    }
    leaseFile.delete();
  }
}
