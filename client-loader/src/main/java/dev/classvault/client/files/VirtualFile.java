package dev.classvault.client.files;

import dev.classvault.client.hooks.FileCalls;
import dev.classvault.client.hooks.PathCalls;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * A protected jar, or with no image a folder on the way to one that the disk lacks. A public jar
 * acts as a link to its real file, so that scanners take the two for one.
 */
final class VirtualFile implements FileCalls, PathCalls {
  private final File canonical;
  private final @Nullable JarImage image;
  private final long modified;

  VirtualFile(File canonical, @Nullable JarImage image, long modified) {
    this.canonical = canonical;
    this.image = image;
    this.modified = modified;
  }

  /** For {@code java.io}, whose messages these follow. */
  ImageChannel open(String path, boolean write) throws FileNotFoundException {
    if (image == null || write) {
      throw new FileNotFoundException(
          path + (image == null ? " (Is a directory)" : " (Permission denied)"));
    }
    return new ImageChannel(path, image);
  }

  @Override
  public boolean isFile() {
    return image != null;
  }

  @Override
  public boolean isDirectory() {
    return image == null;
  }

  @Override
  public boolean isDirectory(Path path) {
    return isDirectory();
  }

  @Override
  public long length() {
    return image == null ? 0 : image.length();
  }

  @Override
  public long lastModified() {
    return modified;
  }

  @Override
  public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
    return channel(path, Arrays.asList(options)).asStream();
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return channel(path, options);
  }

  @Override
  public AsynchronousFileChannel newAsynchronousFileChannel(
      Path path,
      Set<? extends OpenOption> options,
      @Nullable ExecutorService executor,
      FileAttribute<?>... attributes)
      throws IOException {
    return new AsynchronousImageChannel(channel(path, options), executor);
  }

  private ImageChannel channel(Path path, Collection<? extends OpenOption> options)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
      throw options.contains(StandardOpenOption.CREATE_NEW)
          ? new FileAlreadyExistsException(path.toString())
          : new AccessDeniedException(path.toString());
    } else if (image == null) {
      throw new FileSystemException(path.toString(), null, "Is a directory");
    }
    return new ImageChannel(path.toString(), image);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return new VirtualAttributes(this).as(type);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return new VirtualAttributes(this).named(names);
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return new VirtualAttributes(this).view(type);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    for (AccessMode mode : modes) {
      if (mode == AccessMode.WRITE || (mode == AccessMode.EXECUTE && isFile())) {
        throw new AccessDeniedException(path.toString());
      }
    }
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    return one.toRealPath().equals(other.toRealPath());
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    return Files.getFileStore(canonical.getParentFile().toPath());
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return new File(getCanonicalPath()).toPath();
  }

  @Override
  public String getCanonicalPath() {
    return (image instanceof PublicImage link ? RootFiles.canonical(link.root().file()) : canonical)
        .getPath();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) throws IOException {
    if (image instanceof PublicImage link
        && source.toRealPath().equals(toRealPath())
        && !RootFiles.canonical(target.toFile()).equals(toRealPath().toFile())) {
      Files.copy(link.root().file().toPath(), target, options);
      return;
    }
    throw new AccessDeniedException(
        source.toString(),
        target.toString(),
        canonical.getName() + " is protected, and cannot be copied, moved or replaced");
  }
}
