package dev.classvault.client.cache;

import dev.classvault.client.jvm.Threads;
import java.io.File;
import java.io.FileNotFoundException;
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
    try {
      ProcessLock lock = new ProcessLock(new RandomAccessFile(path, "rw"));
      if (lock.await(timeoutMillis)) {
        return lock;
      }
      lock.close();
      return null;
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  private boolean await(long timeoutMillis) {
    try {
      for (long waited = 0; !tryLock(); waited += 10) {
        if (waited >= timeoutMillis) {
          return false;
        }
        Threads.sleep(10);
      }
      return true;
    } catch (IOException e) {
      // A file system without locks, where waiting would hold up every launch.
      return false;
    }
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
