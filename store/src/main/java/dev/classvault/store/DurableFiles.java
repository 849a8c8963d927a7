package dev.classvault.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.classvault.common.files.DurableRename;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Atomic, durable and conditional changes to the files under one folder. Only the condition and the
 * rename run under the lock, so threads write and sync concurrently.
 */
final class DurableFiles {
  /** A check or an action that runs under the lock. */
  interface Step {
    boolean run() throws IOException;
  }

  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  /** File locks are held per process, so threads exclude each other with this monitor first. */
  private static final Object PROCESS_LOCK = new Object();

  private final Path root;
  private final Path scratch;
  private final Set<Path> durableFolders = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean cleanedUp = new AtomicBoolean();

  DurableFiles(Path root) {
    this.root = root;
    this.scratch = root.resolve(".tmp");
  }

  /** Replaces the file atomically, if the condition holds under the lock. */
  boolean writeIf(Step condition, Path file, byte[] data) throws IOException {
    Path folder = requireNonNull(file.getParent());
    makeFolder(folder);
    makeFolder(scratch);
    if (!cleanedUp.getAndSet(true)) {
      deleteAbandonedFiles();
    }
    Path temporary = scratch.resolve(UUID.randomUUID().toString());
    boolean written = false;
    try {
      try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
        Channels.newOutputStream(channel).write(data);
        channel.force(true);
      }
      written = locked(() -> condition.run() && rename(temporary, file));
      DurableRename.syncFolder(folder);
      return written;
    } catch (IOException e) {
      throw DurableRename.withPath(file, e);
    } finally {
      if (!written) {
        Files.deleteIfExists(temporary);
      }
    }
  }

  void delete(Path file) throws IOException {
    if (locked(() -> Files.deleteIfExists(file))) {
      DurableRename.syncFolder(requireNonNull(file.getParent()));
    }
  }

  private static boolean rename(Path temporary, Path file) throws IOException {
    DurableRename.renameWithoutSync(temporary, file);
    return true;
  }

  /**
   * Runs a step under the lock. The lock file is never deleted, since two processes could then lock
   * different files.
   */
  private boolean locked(Step step) throws IOException {
    synchronized (PROCESS_LOCK) {
      Path lock = root.resolve(".lock");
      try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
        channel.lock();
        return step.run();
      } catch (IOException e) {
        throw DurableRename.withPath(lock, e);
      }
    }
  }

  /**
   * Creates a folder and syncs its parents, even if another writer created them, since that writer
   * may not have synced them yet.
   */
  private void makeFolder(Path folder) throws IOException {
    if (durableFolders.contains(folder) && Files.isDirectory(folder)) {
      return;
    }
    Files.createDirectories(folder);
    for (Path above = folder.getParent();
        above != null && above.startsWith(root);
        above = above.getParent()) {
      DurableRename.syncFolder(above);
    }
    durableFolders.add(folder);
  }

  /** Deletes the temporary files of writers that were killed. */
  private void deleteAbandonedFiles() throws IOException {
    FileTime limit = FileTime.from(Instant.now().minus(ABANDONED_AFTER));
    try (DirectoryStream<Path> temporaries = Files.newDirectoryStream(scratch)) {
      for (Path temporary : temporaries) {
        try {
          if (Files.getLastModifiedTime(temporary).compareTo(limit) < 0) {
            Files.delete(temporary);
          }
        } catch (NoSuchFileException e) {
          // Its writer has just renamed or deleted it.
        }
      }
    }
  }
}
