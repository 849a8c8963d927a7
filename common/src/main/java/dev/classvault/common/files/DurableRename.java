package dev.classvault.common.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Atomic renames that survive a power failure. The caller syncs the file's content first. */
public final class DurableRename {
  private DurableRename() {}

  /** Replaces a file or an empty folder, but never a folder that has content. */
  public static void rename(Path from, Path to) throws IOException {
    renameWithoutSync(from, to);
    syncFolder(requireNonNull(to.toAbsolutePath().getParent()));
  }

  /** For a caller that holds a lock, and calls {@link #syncFolder} after releasing it. */
  public static void renameWithoutSync(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Flushes a folder's entries to disk. Windows cannot open a folder, and journals them anyway. */
  public static void syncFolder(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      } catch (IOException e) {
        throw withPath(folder, e);
      }
    }
  }

  /**
   * Adds the path to an error. The JDK does so for an open, but not a read, write, sync or lock.
   */
  public static IOException withPath(Path path, IOException error) {
    if (error instanceof FileSystemException) {
      return error;
    }
    IOException named = new FileSystemException(path.toString(), null, error.getMessage());
    named.initCause(error);
    return named;
  }
}
