package dev.classvault.tool.work;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.files.DurableRename;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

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
      DurableRename.rename(draft, file);
    } catch (IOException e) {
      throw DurableRename.withPath(file, e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
