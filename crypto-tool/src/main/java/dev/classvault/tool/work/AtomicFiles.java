package dev.classvault.tool.work;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.files.DurableRename;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes files atomically and durably, through a temporary file and a rename. */
public final class AtomicFiles {
  /** A file's POSIX permissions. */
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

  /**
   * Creates missing parents. Until it is complete, the temporary file is readable only by its
   * owner.
   */
  public static void write(Path file, byte[] content, Access access) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path temporary = Files.createTempFile(folder, ".", ".tmp");
    try {
      try (FileOutputStream out = new FileOutputStream(temporary.toFile())) {
        out.write(content);
        out.getFD().sync();
      }
      if (isPosix(temporary)) {
        Files.setPosixFilePermissions(
            temporary, PosixFilePermissions.fromString(access.permissions));
      }
      DurableRename.rename(temporary, file);
    } catch (IOException e) {
      throw DurableRename.withPath(file, e);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
