package dev.classvault.client.cache;

import dev.classvault.client.jvm.Threads;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import org.jspecify.annotations.Nullable;

/** An exclusive lock on a file, which ends with its process however that dies. */
public final class ProcessLock implements AutoCloseable {
  private final RandomAccessFile file;

  private ProcessLock(RandomAccessFile file) {
    this.file = file;
  }

  /** Null if another holds the lock for that long, or if the file cannot be written or locked. */
  public static @Nullable ProcessLock acquire(File path, long timeoutMillis) {
    ProcessLock lock = null;
    try {
      lock = new ProcessLock(new RandomAccessFile(path, "rw"));
      for (long waited = 0; waited <= timeoutMillis; waited += 10) {
        Threads.sleep(waited == 0 ? 0 : 10);
        if (lock.tryLock()) {
          return lock;
        }
      }
    } catch (IOException e) {
      // A file system that is read-only or has no locks, where waiting would hold up every launch.
    }
    if (lock != null) {
      lock.close();
    }
    return null;
  }

  private boolean tryLock() throws IOException {
    try {
      return file.getChannel().tryLock() != null;
    } catch (OverlappingFileLockException e) {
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
