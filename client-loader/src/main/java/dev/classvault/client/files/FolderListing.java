package dev.classvault.client.files;

import dev.classvault.client.boot.ListingCalls;
import dev.classvault.client.jvm.LauncherScope;
import java.io.File;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists a folder, on disk or not, with the virtual files that lie directly in it. */
record FolderListing(File canonical, Set<String> virtualNames) implements ListingCalls {
  @Override
  public String[] normalizedList() {
    Set<String> names = new LinkedHashSet<>();
    try (LauncherScope unused = LauncherScope.enter()) {
      Collections.addAll(names, Objects.requireNonNullElse(canonical.list(), new String[0]));
    }
    names.addAll(virtualNames);
    return names.toArray(new String[0]);
  }

  @Override
  @SuppressWarnings("StreamResourceLeak") // The stream that is returned closes it.
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : normalizedList()) {
      if (filter.accept(folder.resolve(name))) {
        paths.add(folder.resolve(name));
      }
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      DirectoryStream<Path> real =
          canonical.isDirectory() ? Files.newDirectoryStream(folder) : null;
      // Code that deletes a tree safely insists on the secure kind, also for the tree's parent.
      return real instanceof SecureDirectoryStream<Path> secure
          ? new SecureListed(paths, secure)
          : new Listed(paths, real);
    }
  }

  private static class Listed implements DirectoryStream<Path> {
    private final List<Path> paths;
    private final @Nullable DirectoryStream<Path> real;

    Listed(List<Path> paths, @Nullable DirectoryStream<Path> real) {
      this.paths = paths;
      this.real = real;
    }

    @Override
    public Iterator<Path> iterator() {
      return paths.iterator();
    }

    @Override
    public void close() throws IOException {
      if (real != null) {
        real.close();
      }
    }
  }

  private static final class SecureListed extends Listed implements SecureDirectoryStream<Path> {
    private final SecureDirectoryStream<Path> secure;

    SecureListed(List<Path> paths, SecureDirectoryStream<Path> secure) {
      super(paths, secure);
      this.secure = secure;
    }

    @Override
    public SecureDirectoryStream<Path> newDirectoryStream(Path path, LinkOption... options)
        throws IOException {
      return secure.newDirectoryStream(path, options);
    }

    @Override
    public SeekableByteChannel newByteChannel(
        Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
        throws IOException {
      return secure.newByteChannel(path, options, attributes);
    }

    @Override
    public void deleteFile(Path path) throws IOException {
      secure.deleteFile(path);
    }

    @Override
    public void deleteDirectory(Path path) throws IOException {
      secure.deleteDirectory(path);
    }

    @Override
    public void move(Path source, SecureDirectoryStream<Path> folder, Path target)
        throws IOException {
      secure.move(source, folder instanceof SecureListed listed ? listed.secure : folder, target);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Class<V> type) {
      return secure.getFileAttributeView(type);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(
        Path path, Class<V> type, LinkOption... options) {
      return secure.getFileAttributeView(path, type, options);
    }
  }
}
