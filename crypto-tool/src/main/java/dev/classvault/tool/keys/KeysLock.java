package dev.classvault.tool.keys;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The lock for read-modify-write changes to files in keys/. Not reentrant. */
final class KeysLock {
  interface Change {
    void run() throws IOException;
  }

  private KeysLock() {}

  /** The monitor keeps out other threads, and the file lock other processes. */
  static synchronized void runLocked(Path keys, Change change) throws IOException {
    try (FileChannel lock = open(keys)) {
      lock.lock();
      change.run();
    }
  }

  private static FileChannel open(Path keys) throws IOException {
    Path lock = keys.resolve(".lock");
    if (Files.notExists(lock)) {
      Path temporary = Files.createTempFile(keys, ".", ".tmp");
      try {
        Files.move(temporary, lock);
      } catch (FileAlreadyExistsException e) {
        Files.delete(temporary);
      }
    }
    return FileChannel.open(lock, StandardOpenOption.WRITE);
  }
}
