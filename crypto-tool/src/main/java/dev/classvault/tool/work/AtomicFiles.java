package dev.classvault.tool.work;

import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** Writes files whole, durably and by rename, so that a reader never meets half of one. */
public final class AtomicFiles {
  /** Who may use a file. */
  public enum Access {
    OWNER("rw-------"),
    EVERYONE("rw-r--r--"),
    PROGRAM("rwxr-xr-x");

    private final String permissions;

    Access(String permissions) {
      this.permissions = permissions;
    }
  }

  private AtomicFiles() {}

  /** The file is its owner's alone until its last byte is written. */
  public static void write(Path file, byte[] content, Access access) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = Files.createTempFile(folder, ".", ".tmp");
    try {
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
        out.getFD().sync();
      }
      if (isPosix(draft)) {
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(access.permissions));
      }
      rename(draft, file);
    } catch (IOException e) {
      throw naming(file, e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Replaces a file or an empty folder, and never a folder that holds anything. */
  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    if (isPosix(to)) {
      try (FileChannel folder = FileChannel.open(to.toAbsolutePath().getParent())) {
        folder.force(true);
      } catch (IOException e) {
        throw naming(to, e);
      }
    }
  }

  /** The error of a write or a sync names no path, unlike that of an open. */
  private static IOException naming(Path path, IOException error) {
    if (error instanceof FileSystemException) {
      return error;
    }
    IOException named = new FileSystemException(path.toString(), null, error.getMessage());
    named.initCause(error);
    return named;
  }

  /** Makes a folder and its missing parents, for their owner alone. */
  public static void createPrivateFolders(Path folder) throws IOException {
    if (isPosix(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** The names in a folder, or none if it does not exist. */
  public static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  /** Follows no link, and does nothing if the path does not exist. */
  public static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : names(path)) {
        deleteTree(path.resolve(name));
      }
    }
    Files.deleteIfExists(path);
  }
}
