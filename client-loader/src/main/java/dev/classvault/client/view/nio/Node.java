package dev.classvault.client.view.nio;

import dev.classvault.client.content.Entry;
import dev.classvault.client.view.Address;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a path names: a root as a zip, a root as a folder, or an entry in that folder.
 *
 * @param entry null for the root itself
 */
record Node(Address address, @Nullable Entry entry, long size) implements BasicFileAttributes {
  static Node at(Path path) throws IOException {
    Address address = Address.of(path.toAbsolutePath().normalize().toString());
    Entry entry =
        address == null || address.name().isEmpty()
            ? null
            : address.mount().root().find(address.name());
    if (address == null || (entry == null && !address.name().isEmpty())) {
      throw new NoSuchFileException(path.toString());
    }
    return new Node(
        address,
        entry,
        address.isZip() ? address.mount().zip().length() : entry == null ? 0 : entry.size());
  }

  static Node file(Path path) throws IOException {
    Node node = at(path);
    if (node.isDirectory()) {
      throw new FileSystemException(path.toString(), null, "Is a directory");
    }
    return node;
  }

  InputStream open() throws IOException {
    return entry == null ? address.mount().zip().open() : entry.open();
  }

  /** The simple names of what lies directly in this folder. */
  List<String> children() {
    String folder = address.name().isEmpty() ? "" : address.name() + "/";
    return address.mount().root().namesBelow(folder).stream()
        .map(name -> name.substring(folder.length(), name.length() - (name.endsWith("/") ? 1 : 0)))
        .filter(
            name ->
                !name.isEmpty() && name.indexOf('/') < 0 && !name.equals(".") && !name.equals(".."))
        .distinct()
        .toList();
  }

  @Override
  public boolean isDirectory() {
    return entry == null ? !address.isZip() : entry.isFolder();
  }

  @Override
  public boolean isRegularFile() {
    return !isDirectory();
  }

  @Override
  public FileTime lastModifiedTime() {
    return FileTime.fromMillis(address.mount().lastModified(entry));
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
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }

  @Override
  public @Nullable Object fileKey() {
    return null;
  }
}
