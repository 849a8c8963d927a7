package dev.classvault.client.hooks;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.FileStore;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The methods of the default file system's provider, and one of its paths, that ask the disk. Some
 * are shortcuts that only some JDKs have.
 */
public interface PathCalls {
  InputStream newInputStream(Path path, OpenOption... options) throws IOException;

  FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException;

  AsynchronousFileChannel newAsynchronousFileChannel(
      Path path,
      Set<? extends OpenOption> options,
      @Nullable ExecutorService executor,
      FileAttribute<?>... attributes)
      throws IOException;

  <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
      throws IOException;

  Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException;

  <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options);

  void checkAccess(Path path, AccessMode... modes) throws IOException;

  boolean isDirectory(Path path);

  boolean isSameFile(Path one, Path other) throws IOException;

  FileStore getFileStore(Path path) throws IOException;

  Path toRealPath(LinkOption... options);

  void copy(Path source, Path target, CopyOption... options) throws IOException;

  default SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options);
  }

  default <A extends BasicFileAttributes> A readAttributesIfExists(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return readAttributes(path, type);
  }

  default boolean exists(Path path) {
    return true;
  }

  default boolean exists(Path path, LinkOption... options) {
    return true;
  }

  default boolean isRegularFile(Path path) {
    return !isDirectory(path);
  }

  default boolean isReadable(Path path) {
    return true;
  }

  default boolean isWritable(Path path) {
    return false;
  }

  default boolean isExecutable(Path path) {
    return isDirectory(path);
  }

  default boolean isHidden(Path path) {
    return false;
  }

  default void move(Path source, Path target, CopyOption... options) throws IOException {
    checkAccess(source, AccessMode.WRITE);
  }

  default void delete(Path path) throws IOException {
    checkAccess(path, AccessMode.WRITE);
  }

  default boolean deleteIfExists(Path path) throws IOException {
    delete(path);
    return true;
  }
}
