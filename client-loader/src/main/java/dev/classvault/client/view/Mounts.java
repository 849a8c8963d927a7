package dev.classvault.client.view;

import dev.classvault.client.content.Release;
import dev.classvault.client.content.RootContent;
import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The views of one loader's roots. They can be reached by URL until this is closed. */
public final class Mounts implements AutoCloseable {
  private static final Map<Integer, Mount> OPEN = new ConcurrentHashMap<>();
  private static final AtomicInteger NEXT = new AtomicInteger();

  private final Release release;
  private final Dialects dialects;
  private final List<Mount> mounts = new ArrayList<>();

  /** The home is the existing file that {@code JarFile.getName} starts with. */
  public Mounts(Release release, File home) {
    this.release = release;
    dialects = new Dialects(release.names());
    int first = NEXT.getAndAdd(release.roots().size());
    for (RootContent root : release.roots()) {
      Mount mount = new Mount(first + root.number(), root, release, home, dialects);
      mounts.add(mount);
      OPEN.put(mount.id(), mount);
    }
  }

  static @Nullable Mount find(int id) {
    return OPEN.get(id);
  }

  public Mount of(RootContent root) {
    return mounts.get(root.number());
  }

  /**
   * For {@code getURLs}: each root as a folder, which scanners can list without reading it, and as
   * a jar too if Tomcat must look inside.
   */
  public URL[] classPath() {
    List<URL> urls = new ArrayList<>();
    boolean jars = dialects.wantsJarsOnClassPath();
    for (Mount mount : mounts) {
      boolean asFolder = !jars && !mount.root().isPublic();
      urls.add(asFolder ? mount.folderUrl("") : mount.codeSource());
      if (asFolder && mount.hasWebContent()) {
        urls.add(mount.rootUrl());
      }
    }
    return urls.toArray(new URL[0]);
  }

  /**
   * The resources named "". A jar has none, but Spring finds top-level resources through them when
   * {@code getURLs} names no files.
   */
  public List<URL> emptyName() {
    List<URL> urls = new ArrayList<>();
    if (release.names().hasFolder("org/springframework/core/")) {
      for (Mount mount : mounts) {
        if (!mount.root().isPublic()) {
          urls.add(mount.rootUrl());
        }
      }
    }
    return urls;
  }

  @Override
  public void close() {
    for (Mount mount : mounts) {
      OPEN.remove(mount.id());
      mount.close();
    }
  }
}
