package dev.classvault.client.files;

import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.loader.RootUrls;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/** Gives each root of a launched release its path. Making one changes nothing in the JVM. */
public final class RootFiles implements RootUrls {
  private final Release release;
  private final File folder;
  private final AtomicReferenceArray<URL> locations;

  /** Where each root was placed, by its number. */
  private final List<File> paths = new ArrayList<>();

  /** The folder is the application's: the launcher's, unless the environment names another. */
  public RootFiles(Release release, File folder) {
    this.release = release;
    this.locations = new AtomicReferenceArray<>(release.roots().size());
    this.folder = canonical(folder);
    Map<File, File> canonicalFolders = new HashMap<>();
    Set<File> taken = new HashSet<>();
    for (RootContent root : release.roots()) {
      File wanted = wantedPath(root);
      File parent = canonicalFolders.computeIfAbsent(wanted.getParentFile(), RootFiles::canonical);
      File path = new File(parent, wanted.getName());
      while (!taken.add(path)) {
        path = new File(parent, root.number() + "-" + path.getName());
      }
      paths.add(path);
    }
  }

  /**
   * A WAR's libraries lie below its web content, in {@code WEB-INF/lib}, since that is how a server
   * finds the content. A path that this system cannot express gives way to the root's safe name.
   */
  private File wantedPath(RootContent root) {
    RootContent web = release.webContent();
    RootEntry main = web == null ? null : release.mainClass();
    if (web != null
        && root.number() > 0
        && (main == null || main.root().number() != root.number())) {
      return new File(web.file(), "WEB-INF/lib/" + root.name());
    }
    try {
      File path = new File(folder, root.path());
      return root.path().contains(File.pathSeparator)
          ? new File(folder, root.name())
          : path.toPath().toFile();
    } catch (InvalidPathException e) {
      return new File(folder, root.name());
    }
  }

  public static File canonical(File file) {
    try {
      return file.getCanonicalFile();
    } catch (IOException e) {
      return file.getAbsoluteFile();
    }
  }

  /** A public root's file may not be there yet: it is made when anything first asks for it. */
  public File path(RootContent root) {
    return root.isPublic() ? root.expectedFile() : paths.get(root.number());
  }

  /**
   * Opens the protected jars whose manifests an earlier run read, as opening a jar does. The JDK
   * shares a zip's parsed directory while any instance is open, which spares the main thread that.
   */
  public void openAhead(UseOrder order) {
    List<ZipFile> open = new ArrayList<>();
    try (LauncherScope unused = LauncherScope.leave()) {
      for (long use : order.uses()) {
        RootEntry entry = UseOrder.isDefined(use) ? null : release.entry(use);
        if (entry != null
            && !entry.root().isPublic()
            && entry.row() == entry.root().exact(JarFile.MANIFEST_NAME)) {
          open.add(new ZipFile(path(entry.root())));
        }
      }
      Threads.sleep(30_000);
      for (ZipFile zip : open) {
        zip.close();
      }
    } catch (IOException | RuntimeException | Error e) {
      // The application opens them itself.
    }
  }

  /** Whether a root hides whatever the disk has at this path. */
  public boolean hides(File file) {
    return paths.contains(canonical(file));
  }

  @Override
  public URL location(RootContent root) {
    URL location = locations.get(root.number());
    if (location == null) {
      location = RootUrls.ofFile(root.isPublic() ? root.file() : path(root));
      locations.set(root.number(), location);
    }
    return location;
  }

  @Override
  public URL entry(RootContent root, String name) {
    return RootUrls.inJar(location(root), name);
  }

  /**
   * Returns the step that makes the paths exist for the whole JVM. The {@link HookInstaller} must
   * have finished.
   */
  public Runnable prepare(File launcherJar, ProtectedLoader loader) {
    boolean mayCopy = release.manifest().program().mayCopyClasses();
    FileTable table =
        new FileTable(
            release.installedAt(),
            mayCopy ? null : release,
            new ChildProcesses(release, this, launcherJar),
            loader);
    for (RootContent root : release.roots()) {
      if (root.isPublic()) {
        table.addPublic(root);
      }
      table.add(
          paths.get(root.number()), root.isPublic() ? new PublicImage(root) : new ZipImage(root));
    }
    return table;
  }
}
