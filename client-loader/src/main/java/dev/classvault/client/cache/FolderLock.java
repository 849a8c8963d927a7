package dev.classvault.client.cache;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An exclusive lock on a file, which ends with its process however that dies. */
public final class FolderLock implements AutoCloseable {
  private final RandomAccessFile file;

  private FolderLock(RandomAccessFile file) {
    this.file = file;
  }

  /** Null if another holds the lock for that long, or if the file cannot be written. */
  public static @Nullable FolderLock acquire(File path, long patienceMillis) {
    try {
      FolderLock lock = new FolderLock(new RandomAccessFile(path, "rw"));
      for (long waited = 0; !lock.tryLock(); waited += 10) {
        if (waited >= patienceMillis) {
          lock.close();
          return null;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
      return lock;
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  private boolean tryLock() {
    try {
      return file.getChannel().tryLock() != null;
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
