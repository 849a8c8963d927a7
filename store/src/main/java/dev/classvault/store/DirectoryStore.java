package dev.classvault.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.classvault.common.files.DurableRename;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A store with one file for each object. A symbolic link in an object's place is an error, so that
 * whoever can write to the store cannot make a server send some other file.
 */
final class DirectoryStore implements Store {
  private final Path root;
  private final DurableFiles files;

  /**
   * Does no I/O. The first write creates the folder, but {@link Stores#open} requires it to exist.
   */
  DirectoryStore(Path root) {
    this.root = root.toAbsolutePath();
    this.files = new DurableFiles(this.root);
  }

  private Path file(String name) {
    return root.resolve(ObjectNames.check(name));
  }

  @Override
  public byte @Nullable [] get(String name) throws IOException {
    Path file = file(name);
    BasicFileAttributes attributes = attributes(file);
    if (attributes == null) {
      return null;
    }
    if (!attributes.isRegularFile()) {
      throw new FileSystemException(file.toString(), null, "is not a regular file");
    }
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, NOFOLLOW_LINKS)) {
      return BoundedReads.read(
          Channels.newInputStream(channel), ObjectNames.checkSize(name, channel.size()));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw DurableRename.withPath(file, e);
    }
  }

  @Override
  public boolean exists(String name) throws IOException {
    return attributes(file(name)) != null;
  }

  /** Null if the file does not exist. Unlike {@link Files#exists}, this throws on other errors. */
  private static @Nullable BasicFileAttributes attributes(Path file) throws IOException {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      // Newer JDKs also throw this when a parent is a regular file.
      Path above = file.getParent();
      while (above != null && !Files.exists(above)) {
        above = above.getParent();
      }
      if (above != null && !Files.isDirectory(above)) {
        throw new FileSystemException(above.toString(), null, "is not a directory");
      }
      return null;
    }
  }

  @Override
  public boolean putIfAbsent(String name, byte[] data) throws IOException {
    ObjectNames.checkSize(name, data.length);
    return !exists(name) && files.writeIf(() -> !exists(name), file(name), data);
  }

  @Override
  public boolean compareAndSwap(String name, byte[] expected, byte[] replacement)
      throws IOException {
    ObjectNames.checkSize(name, replacement.length);
    return exists(name)
        && files.writeIf(() -> Arrays.equals(get(name), expected), file(name), replacement);
  }

  @Override
  public List<Item> list(String prefix) throws IOException {
    List<Item> items = new ArrayList<>();
    collect(ObjectNames.checkPrefix(prefix), items::add);
    return items;
  }

  @Override
  public void forEachName(String prefix, Consumer<String> action) throws IOException {
    collect(ObjectNames.checkPrefix(prefix), item -> action.accept(item.name()));
  }

  private void collect(String prefix, Consumer<Item> items) throws IOException {
    Path folder = root.resolve(prefix);
    if (Files.notExists(folder)) {
      return;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = prefix + child.getFileName();
        BasicFileAttributes found = ObjectNames.isValid(name) ? attributes(child) : null;
        if (found != null && found.isDirectory()) {
          collect(name + "/", items);
        } else if (found != null) {
          items.accept(new Item(name, found.size(), found.lastModifiedTime().toInstant()));
        }
      }
    } catch (DirectoryIteratorException e) {
      throw DurableRename.withPath(folder, requireNonNull(e.getCause()));
    }
  }

  @Override
  public void delete(String name) throws IOException {
    if (exists(name)) {
      files.delete(file(name));
    }
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return root.toString();
  }
}
