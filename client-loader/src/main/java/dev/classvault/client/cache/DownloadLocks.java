package dev.classvault.client.cache;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets the processes on one cache share a download. Each locks one byte of a file for the object
 * that it is fetching, or for the release that it is streaming. The locks only save work: where the
 * file cannot be locked, every one is granted.
 */
public final class DownloadLocks {
  private final File path;
  private final Map<Object, FileLock> held = new HashMap<>();
  private @Nullable RandomAccessFile file;

  public DownloadLocks(AppCache cache) {
    path = cache.file("download.lock");
  }

  /** False if another client has this key, an object's hash or a release's id. */
  public synchronized boolean tryLock(Object key) {
    try {
      if (!held.containsKey(key)) {
        file = file != null ? file : new RandomAccessFile(path, "rw");
        FileLock lock = file.getChannel().tryLock(key.hashCode() & Integer.MAX_VALUE, 1, false);
        if (lock != null) {
          held.put(key, lock);
        }
      }
      return held.containsKey(key);
    } catch (OverlappingFileLockException e) {
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  /** Closes the file once it holds no lock. */
  public synchronized void unlock(Object key) {
    try {
      FileLock lock = held.remove(key);
      if (lock != null) {
        lock.release();
      }
      if (held.isEmpty() && file != null) {
        file.close();
        file = null;
      }
    } catch (IOException e) {
      // The lock ends with the process at the latest.
    }
  }
}
