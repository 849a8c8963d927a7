package dev.classvault.client.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipFile;

/** The attributes of a {@link VirtualFile}. Owner and the like are those of a file of the JDK. */
record VirtualAttributes(VirtualFile file)
    implements PosixFileAttributes, DosFileAttributes, PosixFileAttributeView {
  private static Path standIn() {
    return Path.of(System.getProperty("java.home"), "lib", "modules");
  }

  /** As {@link Files#readAttributes(Path, String, LinkOption...)} gives them. */
  Map<String, Object> named(String names) throws IOException {
    Map<String, Object> values = new HashMap<>(Files.readAttributes(standIn(), names));
    for (String time : List.of("lastModifiedTime", "lastAccessTime", "creationTime", "ctime")) {
      values.replace(time, lastModifiedTime());
    }
    values.replace("size", size());
    values.replace("isRegularFile", isRegularFile());
    values.replace("isDirectory", isDirectory());
    values.replace("fileKey", fileKey());
    values.replace("ino", (long) System.identityHashCode(file));
    values.replace("permissions", permissions());
    values.replace("mode", isDirectory() ? 0040555 : 0100444);
    return values;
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

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public boolean isHidden() {
    return false;
  }

  @Override
  public boolean isArchive() {
    return false;
  }

  @Override
  public boolean isSystem() {
    return false;
  }

  @Override
  public Set<PosixFilePermission> permissions() {
    return PosixFilePermissions.fromString(isDirectory() ? "r-xr-xr-x" : "r--r--r--");
  }

  @Override
  public UserPrincipal owner() {
    return ownership().owner();
  }

  @Override
  public GroupPrincipal group() {
    return ownership().group();
  }

  private static PosixFileAttributes ownership() {
    try {
      return Files.readAttributes(standIn(), PosixFileAttributes.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String name() {
    return "posix";
  }

  @Override
  public PosixFileAttributes readAttributes() {
    return this;
  }

  @Override
  public UserPrincipal getOwner() throws IOException {
    return Files.getOwner(standIn());
  }

  @Override
  public void setTimes(FileTime modified, FileTime accessed, FileTime created) throws IOException {
    throw readOnly();
  }

  @Override
  public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
    throw readOnly();
  }

  @Override
  public void setOwner(UserPrincipal owner) throws IOException {
    throw readOnly();
  }

  @Override
  public void setGroup(GroupPrincipal group) throws IOException {
    throw readOnly();
  }

  private IOException readOnly() {
    return new AccessDeniedException(file.toRealPath().toString());
  }
}
