package dev.classvault.client.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The attributes of a {@link VirtualFile}. Owner and the like are those of a file of the JDK. */
record VirtualAttributes(VirtualFile file) implements BasicFileAttributes {
  private static Path standIn() {
    return Path.of(System.getProperty("java.home"), "lib", "modules");
  }

  /** Where they differ from the stand-in's, by the names of attributes and of their methods. */
  private Map<String, Object> own() {
    Map<String, Object> values = new HashMap<>();
    for (String time : List.of("lastModifiedTime", "lastAccessTime", "creationTime", "ctime")) {
      values.put(time, lastModifiedTime());
    }
    values.putAll(
        Map.of(
            "size",
            size(),
            "isRegularFile",
            isRegularFile(),
            "isDirectory",
            isDirectory(),
            "isReadOnly",
            true,
            "fileKey",
            fileKey()));
    values.put("ino", (long) System.identityHashCode(file));
    values.put(
        "permissions", PosixFilePermissions.fromString(isDirectory() ? "r-xr-xr-x" : "r--r--r--"));
    values.put("mode", isDirectory() ? 0040555 : 0100444);
    return values;
  }

  /** As {@link Files#readAttributes(Path, String, LinkOption...)} gives them. */
  Map<String, Object> named(String names) throws IOException {
    Map<String, Object> values = new HashMap<>(Files.readAttributes(standIn(), names));
    own().forEach(values::replace);
    return values;
  }

  <A extends BasicFileAttributes> A as(Class<A> type) throws IOException {
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    Map<String, Callable<?>> overrides = new HashMap<>();
    own().forEach((name, value) -> overrides.put(name, () -> value));
    return Overlay.of(type, Files.readAttributes(standIn(), type), overrides);
  }

  /** A read-only view, or null for one other than the basic, the owner's and POSIX. */
  <V extends FileAttributeView> @Nullable V view(Class<V> type) {
    V real =
        type.isAssignableFrom(PosixFileAttributeView.class)
            ? Files.getFileAttributeView(standIn(), type)
            : null;
    Map<String, Callable<?>> overrides = new HashMap<>();
    overrides.put(
        "readAttributes",
        () -> real instanceof PosixFileAttributeView ? as(PosixFileAttributes.class) : this);
    for (String setter : List.of("setTimes", "setPermissions", "setOwner", "setGroup")) {
      overrides.put(
          setter,
          () -> {
            throw new AccessDeniedException(file.getCanonicalPath());
          });
    }
    return real == null ? null : Overlay.of(type, real, overrides);
  }

  /**
   * {@link ZipFile} shares open zips by this key, and the launcher's own may have the same path.
   */
  @Override
  public Object fileKey() {
    return file;
  }

  @Override
  public long size() {
    return file.length();
  }

  @Override
  public FileTime lastModifiedTime() {
    return FileTime.fromMillis(file.lastModified());
  }

  @Override
  public FileTime lastAccessTime() {
    return lastModifiedTime();
  }

  @Override
  public FileTime creationTime() {
    return lastModifiedTime();
  }

  @Override
  public boolean isRegularFile() {
    return file.isFile();
  }

  @Override
  public boolean isDirectory() {
    return file.isDirectory();
  }

  @Override
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }
}
