package dev.classvault.client.view.nio;

import dev.classvault.client.view.Urls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path of the {@link RootFileSystem}. With no names and not absolute, it is the empty path. */
record RootPath(FileSystem getFileSystem, boolean isAbsolute, List<String> names) implements Path {
  private RootPath with(boolean absolute, List<String> otherNames) {
    return new RootPath(getFileSystem, absolute, otherNames);
  }

  private static RootPath of(Path path) {
    if (path instanceof RootPath own) {
      return own;
    }
    throw new ProviderMismatchException();
  }

  @Override
  public @Nullable Path getRoot() {
    return isAbsolute ? with(true, List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return getNameCount() == 0 ? null : getName(getNameCount() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() > (isAbsolute ? 0 : 1)
        ? with(isAbsolute, names.subList(0, names.size() - 1))
        : null;
  }

  @Override
  public int getNameCount() {
    return Math.max(names.size(), isAbsolute ? 0 : 1);
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int begin, int end) {
    if (begin < 0 || end <= begin || end > getNameCount()) {
      throw new IllegalArgumentException(begin + " to " + end + " of " + this);
    }
    return names.isEmpty() ? this : with(false, names.subList(begin, end));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof RootPath start
        && start.names.size() <= names.size()
        && start.equals(with(isAbsolute, names.subList(0, start.names.size())));
  }

  @Override
  public boolean endsWith(Path other) {
    return other instanceof RootPath end
        && end.names.size() <= names.size()
        && end.equals(
            end.isAbsolute || end.names.isEmpty()
                ? this
                : with(false, names.subList(names.size() - end.names.size(), names.size())));
  }

  @Override
  public Path normalize() {
    List<String> normal = new ArrayList<>();
    for (String name : names) {
      if (name.equals("..") && !normal.isEmpty() && !normal.get(normal.size() - 1).equals("..")) {
        normal.remove(normal.size() - 1);
      } else if (!name.equals(".") && !(name.equals("..") && isAbsolute)) {
        normal.add(name);
      }
    }
    return with(isAbsolute, normal);
  }

  @Override
  public Path resolve(Path other) {
    return other.isAbsolute()
        ? other
        : with(isAbsolute, Stream.concat(names.stream(), of(other).names.stream()).toList());
  }

  @Override
  public Path relativize(Path other) {
    List<String> target = of(other).names;
    if (other.isAbsolute() != isAbsolute) {
      throw new IllegalArgumentException("only one of " + this + " and " + other + " is absolute");
    }
    int shared = 0;
    while (shared < Math.min(names.size(), target.size())
        && names.get(shared).equals(target.get(shared))) {
      shared++;
    }
    List<String> steps = new ArrayList<>(Collections.nCopies(names.size() - shared, ".."));
    steps.addAll(target.subList(shared, target.size()));
    return with(false, steps);
  }

  /** With an empty authority, as a file's: Jetty takes any other spelling for an alias. */
  @Override
  public URI toUri() {
    String path = toAbsolutePath().toString();
    try {
      return new URI(Urls.SCHEME, "", Files.isDirectory(this) ? path + "/" : path, null, null);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Path toAbsolutePath() {
    return with(true, names);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    Node.at(this);
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new ProviderMismatchException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return (isAbsolute ? "/" : "") + String.join("/", names);
  }
}
