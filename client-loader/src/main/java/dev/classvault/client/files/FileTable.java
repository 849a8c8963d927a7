package dev.classvault.client.files;

import dev.classvault.client.hooks.FileCalls;
import dev.classvault.client.hooks.GuardedCalls;
import dev.classvault.client.hooks.Hooks;
import dev.classvault.client.hooks.ListingCalls;
import dev.classvault.client.hooks.PathCalls;
import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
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
final class FileTable extends Hooks implements GuardedCalls, Runnable {
  private static final String CLASS = ".class";
  private static final String DOT_SEGMENT = File.separator + ".";

  private final long modified;
  private final @Nullable ChildProcesses children;
  private final @Nullable ProtectedLoader loader;
  private boolean hasVirtualFolders;
  private final @Nullable Release discardedClasses;
  private final Set<String> fileNames = new HashSet<>();
  private final Set<String> folderNames = new HashSet<>(List.of("", ".", ".."));

  // By canonical path.
  private final Map<File, VirtualFile> files = new HashMap<>();
  private final Map<File, FolderListing> listings = new HashMap<>();
  private final Map<File, RootContent> publicJars = new HashMap<>();

  /**
   * @param discardedClasses the release, if copies of its class files are to be discarded
   * @param children sees each process that the application is about to start
   */
  FileTable(
      long modified,
      @Nullable Release discardedClasses,
      @Nullable ChildProcesses children,
      @Nullable ProtectedLoader loader) {
    this.loader = loader;
    this.children = children;
    this.modified = modified;
    this.discardedClasses = discardedClasses;
  }

  /** Installs it. */
  @Override
  public void run() {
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
        hasVirtualFolders = true;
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

  /** The hooks come before the JDK's own check. */
  @SuppressWarnings("removal")
  private static void checkPermission(String path, String action) {
    SecurityManager manager = System.getSecurityManager();
    if (manager != null && action.equals("read")) {
      manager.checkRead(path);
    } else if (manager != null) {
      manager.checkWrite(path);
    }
  }

  private @Nullable VirtualFile find(String path) {
    // The disk can follow "lib/.." and "lib/." only through a real folder.
    for (int at = hasVirtualFolders ? path.indexOf(DOT_SEGMENT) : -1;
        at >= 0;
        at = path.indexOf(DOT_SEGMENT, at + 1)) {
      makeReal(path.substring(0, at));
    }
    VirtualFile found = lookUp(path);
    if (found != null) {
      checkPermission(path, "read");
    }
    return found;
  }

  private @Nullable VirtualFile lookUp(String path) {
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
    checkPermission(path, "read");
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
      makeReal(file.toString());
      makeFolderOf(file.toString());
    }
  }

  private void makeFolderOf(String path) {
    makeReal(path.substring(0, Math.max(0, path.lastIndexOf(File.separatorChar))));
  }

  /** Puts a virtual folder on disk, for a use that only a real one allows. */
  private void makeReal(String path) {
    VirtualFile folder = lookUp(path);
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

  @Override
  public @Nullable GuardedCalls output(@Nullable Path file) {
    return file == null || classesNamedLike(file).isEmpty() || LauncherScope.isActive()
        ? null
        : this;
  }

  /** The protected classes with whose entry's name the path ends, if copies are discarded. */
  private List<RootEntry> classesNamedLike(Path file) {
    if (discardedClasses == null || !isOnDisk(file) || !file.toString().endsWith(CLASS)) {
      return List.of();
    }
    List<RootEntry> classes = new ArrayList<>();
    String name = "/" + file.toString().replace(File.separatorChar, '/');
    for (int at = 0; at >= 0; at = name.indexOf('/', at + 1)) {
      classes.addAll(discardedClasses.names().all(name.substring(at + 1)));
    }
    classes.removeIf(entry -> entry.root().isPublic());
    return classes;
  }

  @Override
  public OutputStream newOutputStream(Path file, OpenOption... options) throws IOException {
    checkPermission(file.toString(), "write");
    try (LauncherScope unused = LauncherScope.enter()) {
      return new ClassCopyFilter(
          file, Files.newOutputStream(file, options), classesNamedLike(file));
    }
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

  @Override
  public void beforeStart(ProcessBuilder process) {
    if (children != null && !LauncherScope.isActive()) {
      beforeCreate(process.directory(), null);
      try (LauncherScope unused = LauncherScope.enter()) {
        children.prepare(process);
      }
    }
  }

  @Override
  protected @Nullable Class<?> classForNativeThread(ClassLoader asked, String name) {
    return loader != null && asked.equals(loader.getParent())
        ? loader.loadForNativeThread(name)
        : null;
  }
}
