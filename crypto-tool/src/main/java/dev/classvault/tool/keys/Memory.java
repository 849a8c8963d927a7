package dev.classvault.tool.keys;

import dev.classvault.tool.work.Disk;
import dev.classvault.tool.work.Listener;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;

/**
 * What keys/ remembers beside the secrets, so that a store that goes back in time undoes nothing.
 */
public final class Memory {
  private final Path folder;
  private final Listener listener;

  public Memory(Path keys, Listener listener) {
    this.folder = keys;
    this.listener = listener;
  }

  public boolean isRevoked(String licenseId) {
    return Files.exists(revocation(licenseId));
  }

  public void revoke(String licenseId, Instant time) throws IOException {
    if (!isRevoked(licenseId)) {
      KeyFile.write(revocation(licenseId), time.getEpochSecond());
    }
  }

  private Path revocation(String licenseId) {
    return folder.resolve("revoked").resolve(licenseId);
  }

  public Mark currentEpoch(String app) {
    return new Mark(seen().resolve(app).resolve("epoch"));
  }

  public Mark pendingEpoch(String app) {
    return new Mark(seen().resolve(app).resolve("pending"));
  }

  public Mark pointer(String app, String channel) {
    return new Mark(seen().resolve(app).resolve("channels").resolve(channel));
  }

  public List<String> apps() throws IOException {
    return Disk.names(seen());
  }

  public List<String> channels(String app) throws IOException {
    return Disk.names(seen().resolve(app).resolve("channels"));
  }

  private Path seen() {
    return folder.resolve("seen");
  }

  /** The highest value of one counter that these keys have seen, or 0. */
  public final class Mark {
    private final Path file;

    private Mark(Path file) {
      this.file = file;
    }

    public long get() throws IOException {
      return Files.exists(file) ? KeyFile.read(file).number() : 0;
    }

    /** A build machine may have keys/ read-only, so failing to remember is only a notice. */
    public void raise(long value) throws IOException {
      if (get() >= value) {
        return;
      }
      // The monitor keeps out other threads, and the file lock other processes.
      synchronized (Mark.class) {
        try (FileChannel lock = openLock()) {
          lock.lock();
          if (get() < value) {
            set(value);
          }
        } catch (FileSystemException e) {
          listener.notice(
              "cannot write " + file + ", so these keys would not notice a rolled-back store.");
        }
      }
    }

    public void set(long value) throws IOException {
      KeyFile.write(file, value);
    }

    private FileChannel openLock() throws IOException {
      Path lock = folder.resolve(".lock");
      if (Files.notExists(lock)) {
        Path draft = Files.createTempFile(folder, ".", ".tmp");
        try {
          Files.move(draft, lock);
        } catch (FileAlreadyExistsException e) {
          Files.delete(draft);
        }
      }
      return FileChannel.open(lock, StandardOpenOption.WRITE);
    }
  }
}
