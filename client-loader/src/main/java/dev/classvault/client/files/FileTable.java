package dev.classvault.client.files;

import dev.classvault.client.boot.hooks.FileCalls;
import dev.classvault.client.boot.hooks.GuardedCalls;
import dev.classvault.client.boot.hooks.Hooks;
import dev.classvault.client.boot.hooks.ListingCalls;
import dev.classvault.client.boot.hooks.PathCalls;
import dev.classvault.client.content.Entry;
import dev.classvault.client.content.Release;
import dev.classvault.client.content.RootContent;
import dev.classvault.client.process.LauncherScope;
import java.io.File;
import java.io.FileNotFoundException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The paths that the hooks answer for. A path whose last segment names none of them is dismissed
 * with one hash look-up; any other is resolved, so that every spelling of a path finds its file. It
 * is filled before it is installed, and never changed after.
 */
final class FileTable extends Hooks implements GuardedCalls {
  private static final String CLASS = ".class";

  private final long modified;
  private final @Nullable Release discardedClasses;
  private final Set<String> fileNames = new HashSet<>();
  private final Set<String> folderNames = new HashSet<>(List.of("", ".", ".."));

  // By canonical path.
  private final Map<File, VirtualFile> files = new HashMap<>();
  private final Map<File, FolderListing> listings = new HashMap<>();
  private final Map<File, RootContent> publicJars = new HashMap<>();

  /**
   * @param discardedClasses the release, if copies of its class files are to be discarded
   */
  FileTable(long modified, @Nullable Release discardedClasses) {
    this.modified = modified;
    this.discardedClasses = discardedClasses;
  }

  void install() {
    Hooks.installed = this;
  }

  /** Adds a jar, or with no image a folder, and each folder above it that the disk lacks. */
  void add(File canonical, @Nullable JarImage image) {
    files.put(canonical, new VirtualFile(canonical, image, modified));
    fileNames.add(canonical.getName());
    File folder = canonical.getParentFile();
    FolderListing listing = listings.get(folder);
    if (listing == null) {
      if (folder.isFile()) {
        return;
      } else if (!folder.exists()) {
        add(folder, null);
      }
      listing = new FolderListing(folder, new TreeSet<>());
      listings.put(folder, listing);
      folderNames.add(folder.getName());
    }
    listing.virtualNames().add(canonical.getName());
  }

  /** A public jar is named in {@code java.class.path} before it is made and checked. */
  void addPublic(RootContent root) {
    File file = RootFiles.canonical(root.expectedFile());
    publicJars.put(file, root);
    fileNames.add(file.getName());
  }

  private static String lastSegment(String path) {
    return path.substring(path.lastIndexOf(File.separatorChar) + 1);
  }

  private @Nullable VirtualFile find(String path) {
    if (!fileNames.contains(lastSegment(path)) || LauncherScope.isActive()) {
      return null;
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      File file = new File(path);
      if (!files.containsKey(file) && !publicJars.containsKey(file)) {
        file =
            new File(RootFiles.canonical(file.getAbsoluteFile().getParentFile()), file.getName());
      }
      RootContent publicJar = publicJars.get(file);
      if (publicJar != null) {
        publicJar.file();
      }
      VirtualFile found = files.get(file);
      // The application may make the folder, to put files of its own there.
      return found != null && found.isDirectory() && file.exists() ? null : found;
    }
  }

  private @Nullable FolderListing findListing(String path) {
    if (!folderNames.contains(lastSegment(path)) || LauncherScope.isActive()) {
      return null;
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      return listings.get(RootFiles.canonical(new File(path)));
    }
  }

  private static boolean isOnDisk(Path path) {
    return path.getFileSystem() == FileSystems.getDefault();
  }

  @Override
  public @Nullable FileChannel open(String path, boolean write) throws FileNotFoundException {
    VirtualFile file = find(path);
    if (write && file == null) {
      makeFolderOf(path);
    }
    return file == null ? null : file.open(path, write);
  }

  @Override
  public void beforeCreate(@Nullable Object file, @Nullable Set<?> options) {
    boolean creates =
        options == null
            || options.contains(StandardOpenOption.CREATE)
            || options.contains(StandardOpenOption.CREATE_NEW);
    if (creates && (file instanceof File || (file instanceof Path path && isOnDisk(path)))) {
      makeFolderOf(file.toString());
    }
  }

  /** A folder that the application has seen to exist must take a file. */
  private void makeFolderOf(String path) {
    int end = path.lastIndexOf(File.separatorChar);
    VirtualFile folder = end > 0 ? find(path.substring(0, end)) : null;
    if (folder != null && folder.isDirectory()) {
      try (LauncherScope unused = LauncherScope.enter()) {
        folder.toRealPath().toFile().mkdirs();
      }
    }
  }

  @Override
  public @Nullable FileCalls file(@Nullable File file) {
    return file == null ? null : find(file.getPath());
  }

  @Override
  public @Nullable PathCalls path(@Nullable Path path) {
    return path == null || !isOnDisk(path) ? null : find(path.toString());
  }

  @Override
  public @Nullable ListingCalls listing(File folder) {
    return findListing(folder.getPath());
  }

  @Override
  public @Nullable ListingCalls listing(@Nullable Path folder) {
    return folder == null || !isOnDisk(folder) ? null : findListing(folder.toString());
  }

  /** A copy is a file whose path ends with the name of a protected class's entry. */
  @Override
  public @Nullable GuardedCalls output(@Nullable Path file) {
    if (file == null || !isOnDisk(file)) {
      return null;
    }
    String path = file.toString();
    if (discardedClasses != null && path.endsWith(CLASS)) {
      String name = path.replace(File.separatorChar, '/');
      for (int at = name.indexOf('/'); at >= 0; at = name.indexOf('/', at + 1)) {
        for (Entry entry : discardedClasses.names().all(name.substring(at + 1))) {
          if (!entry.root().isPublic()) {
            return this;
          }
        }
      }
    }
    return null;
  }

  @Override
  public @Nullable GuardedCalls transfer(@Nullable ReadableByteChannel source) {
    return source instanceof ImageChannel ? this : null;
  }

  @Override
  @SuppressWarnings("removal")
  public @Nullable GuardedCalls securityManager(@Nullable SecurityManager manager) {
    return manager != null && LauncherScope.isActive() ? this : null;
  }

  /** Makes the public jars that a process is told of, or all of them for an argument file. */
  @Override
  public void beforeStart(ProcessBuilder process) {
    if (publicJars.isEmpty() || LauncherScope.isActive()) {
      return;
    }
    try (LauncherScope unused = LauncherScope.enter()) {
      String words =
          " " + String.join(" ", process.command()) + " " + process.environment().values();
      for (RootContent root : publicJars.values()) {
        if (words.contains(" @") || words.contains(root.expectedFile().getPath())) {
          root.file();
        }
      }
    }
  }
}
