package dev.classvault.client.loader;

import dev.classvault.client.release.ByteSlice;
import dev.classvault.client.release.NameLookup;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.release.PackageInfo;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Defines a release's classes, straight from its blocks: every look-up goes to the release's index.
 * The superclass holds only the customer's class path, which comes after the release.
 */
public class ProtectedLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Release release;
  private final Delegation delegation;
  private final RootUrls urls;
  private final boolean hasClassPath;
  private final AtomicReferenceArray<ProtectionDomain> domains;
  private volatile boolean closed;

  /** Null for a release on the class path. Set before any class is defined. */
  private volatile @Nullable NamedModules modules;

  public ProtectedLoader(
      Release release, Delegation delegation, RootUrls urls, List<URL> classPath) {
    super(classPath.toArray(new URL[0]), delegation.parent());
    this.release = release;
    this.delegation = delegation;
    this.urls = urls;
    this.hasClassPath = !classPath.isEmpty();
    this.domains = new AtomicReferenceArray<>(release.roots().size());
  }

  /** From here on it sees only these roots, as the named modules that were defined to it. */
  public final void restrictTo(Map<Module, RootContent> resolved) {
    modules = new NamedModules(resolved);
  }

  private NameLookup names() {
    NamedModules named = modules;
    return named == null ? release.names() : named.names();
  }

  public final Release release() {
    return release;
  }

  @Override
  protected final Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      boolean ownFirst = delegation.isChildFirst(name) && classEntry(name) != null;
      if (!ownFirst && delegation.parentMayHold(packageOf(name))) {
        try {
          return delegation.parent().loadClass(name);
        } catch (ClassNotFoundException e) {
          return findClass(name);
        }
      }
      return findClass(name);
    }
  }

  /**
   * For JNI's {@code FindClass} on a thread with no Java frames, where the JVM asks its original
   * system loader, which is this one's parent. Null for any other caller of the parent.
   */
  public final @Nullable Class<?> loadForNativeThread(String name) {
    if (classEntry(name) == null || Thread.holdsLock(getClassLoadingLock(name))) {
      return null;
    }
    StackTraceElement[] frames = new Throwable().getStackTrace();
    if (!frames[frames.length - 1].getClassName().equals(ClassLoader.class.getName())) {
      return null;
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(null, name);
    }
  }

  public static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  private @Nullable RootEntry classEntry(String name) {
    RootEntry entry = find(name.replace('.', '/').concat(".class"));
    return entry == null || entry.isFolder() ? null : entry;
  }

  private @Nullable RootEntry find(String name) {
    return closed ? null : names().first(name);
  }

  private @Nullable RootEntry findResourceEntry(String name) {
    RootEntry entry = find(name);
    return entry == null || isVisible(entry.root(), name) ? entry : null;
  }

  private boolean isVisible(RootContent root, String resource) {
    NamedModules named = modules;
    return named == null || !named.encapsulates(root, resource);
  }

  @Override
  protected final @Nullable Class<?> findClass(@Nullable String moduleName, String name) {
    try {
      // The JDK checks that the class is of that module.
      return findClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  @Override
  protected final Class<?> findClass(String name) throws ClassNotFoundException {
    RootEntry entry = classEntry(name);
    if (entry == null && hasClassPath) {
      return super.findClass(name);
    } else if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    String packageName = packageOf(name);
    if (name.startsWith("java.")) {
      throw new SecurityException("Prohibited package name: " + packageName);
    }
    RootContent root = entry.root();
    // Linking a class may need one that no run has used, and that the stream brings last. The
    // preloader leaves it unlinked rather than wait. The JVM does not remember such a failure.
    if (!release.isComplete() && release.isPreloading() && !root.hasArrived(entry.row())) {
      throw new LinkageError(name + " has not been downloaded yet");
    }
    ByteSlice bytes = root.classBytes(entry.row(), name);
    beforeDefine(root, bytes);
    ProtectionDomain domain = domain(root);
    if (!packageName.isEmpty() && modules == null) {
      ensurePackage(
          packageName, root.index().packageInfo(packageName), domain.getCodeSource().getLocation());
    }
    Class<?> defined = defineClass(name, bytes.array(), bytes.offset(), bytes.length(), domain);
    release.uses().add(root.number(), entry.row(), true);
    return defined;
  }

  /** Lets the embedding loader complete the roots of security providers first. */
  protected void beforeDefine(RootContent root, ByteSlice classFile) {}

  private ProtectionDomain domain(RootContent root) {
    if (domains.get(root.number()) == null) {
      CodeSource source = new CodeSource(urls.location(root), (CodeSigner[]) null);
      domains.compareAndSet(
          root.number(),
          null,
          new ProtectionDomain(source, delegation.permissions(source.getLocation()), this, null));
    }
    return domains.get(root.number());
  }

  /** Defines a package before its first class, and enforces sealing as the JDK's loaders do. */
  private void ensurePackage(String name, PackageInfo info, URL location) {
    Package defined = getDefinedPackage(name);
    if (defined == null) {
      try {
        definePackage(
            name,
            info.specificationTitle(),
            info.specificationVersion(),
            info.specificationVendor(),
            info.implementationTitle(),
            info.implementationVersion(),
            info.implementationVendor(),
            info.sealed() ? location : null);
        return;
      } catch (IllegalArgumentException definedByAnotherThread) {
        defined = getDefinedPackage(name);
      }
    }
    if (defined.isSealed() && !defined.isSealed(location)) {
      throw new SecurityException("sealing violation: package " + name + " is sealed");
    } else if (!defined.isSealed() && info.sealed()) {
      throw new SecurityException(
          "sealing violation: can't seal package " + name + ": already defined");
    }
  }

  @Override
  public final @Nullable URL getResource(String name) {
    URL inherited = inherited(name);
    return inherited != null ? inherited : findResource(name);
  }

  /** The parent's resource, if it has one that comes before this loader's own. */
  private @Nullable URL inherited(String name) {
    if (!parentMayHold(name) || (delegation.isChildFirst(name) && find(name) != null)) {
      return null;
    }
    try {
      List<URL> visible = allInherited(name);
      return visible.isEmpty() ? null : visible.get(0);
    } catch (IOException e) {
      return null;
    }
  }

  private boolean parentMayHold(String resource) {
    int slash = resource.lastIndexOf('/');
    return slash < 0
        || !resource.endsWith(".class")
        || delegation.parentMayHold(resource.substring(0, slash).replace('/', '.'));
  }

  private List<URL> allInherited(String name) throws IOException {
    List<URL> found = new ArrayList<>();
    if (parentMayHold(name)) {
      found.addAll(Collections.list(delegation.parent().getResources(name)));
      found.removeIf(url -> !delegation.isVisible(url));
    }
    return found;
  }

  @Override
  public final Enumeration<URL> getResources(String name) throws IOException {
    List<URL> found = allInherited(name);
    found.addAll(delegation.isChildFirst(name) ? 0 : found.size(), own(name));
    return Collections.enumeration(found);
  }

  @Override
  public final @Nullable URL findResource(String name) {
    if (name.isEmpty()) {
      List<URL> folders = folderRoots();
      return folders.isEmpty() ? super.findResource(name) : folders.get(0);
    }
    RootEntry entry = findResourceEntry(name);
    return entry == null ? super.findResource(name) : url(name, entry);
  }

  @Override
  protected final @Nullable URL findResource(@Nullable String moduleName, String name) {
    NamedModules named = modules;
    if (moduleName == null || named == null) {
      return moduleName == null ? findResource(name) : null;
    }
    RootEntry entry = named.find(moduleName, name);
    return entry == null ? null : url(name, entry);
  }

  @Override
  public final Enumeration<URL> findResources(String name) throws IOException {
    return Collections.enumeration(own(name));
  }

  private List<URL> own(String name) throws IOException {
    List<URL> found = name.isEmpty() ? folderRoots() : new ArrayList<>();
    for (RootEntry entry : closed ? List.<RootEntry>of() : names().all(name)) {
      if (isVisible(entry.root(), name)) {
        found.add(url(name, entry));
      }
    }
    if (hasClassPath) {
      found.addAll(Collections.list(super.findResources(name)));
    }
    return found;
  }

  /** The resources named "": a folder on the class path has one, and a jar has none. */
  private List<URL> folderRoots() {
    List<URL> found = new ArrayList<>();
    for (RootContent root : release.roots()) {
      if (!closed && root.wasFolder()) {
        found.add(urls.entry(root, ""));
      }
    }
    return found;
  }

  /** Echoes the name that was asked for, unless the entry is a variant of it for this Java. */
  private URL url(String name, RootEntry entry) {
    String stored = entry.root().index().name(entry.row());
    return urls.entry(entry.root(), stored.startsWith(name) ? name : stored);
  }

  @Override
  public final @Nullable InputStream getResourceAsStream(String name) {
    URL url = inherited(name);
    if (url == null) {
      RootEntry entry = findResourceEntry(name);
      if (entry != null) {
        return entry.open();
      }
      url = super.findResource(name);
    }
    try {
      return url == null ? null : url.openStream();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public final URL[] getURLs() {
    List<URL> all = new ArrayList<>();
    for (RootContent root : closed ? List.<RootContent>of() : release.roots()) {
      all.add(urls.location(root));
    }
    Collections.addAll(all, super.getURLs());
    return all.toArray(new URL[0]);
  }

  @Override
  public void close() throws IOException {
    closed = true;
    super.close();
  }
}
