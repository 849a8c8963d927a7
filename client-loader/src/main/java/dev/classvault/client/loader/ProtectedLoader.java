package dev.classvault.client.loader;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.Release;
import dev.classvault.client.content.RootContent;
import dev.classvault.client.content.Slice;
import dev.classvault.client.view.Mounts;
import dev.classvault.proto.release.PackageInfo;
import java.io.File;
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
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Defines a release's classes. It is a {@link URLClassLoader} because scanners ask for that, but
 * the superclass holds no URL: every look-up goes to the release's index.
 */
public class ProtectedLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Release release;
  private final Delegation delegation;
  private final Mounts mounts;
  private final AtomicReferenceArray<ProtectionDomain> domains;
  private volatile boolean closed;

  /** The home is the file that the application takes for its own jar. */
  public ProtectedLoader(Release release, Delegation delegation, File home) {
    super(new URL[0], delegation.parent());
    this.release = release;
    this.delegation = delegation;
    this.mounts = new Mounts(release, home);
    this.domains = new AtomicReferenceArray<>(release.roots().size());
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
          Class<?> inherited = getParent().loadClass(name);
          delegation.inherited(name);
          return inherited;
        } catch (ClassNotFoundException e) {
          return findClass(name);
        }
      }
      return findClass(name);
    }
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  private @Nullable Entry classEntry(String name) {
    Entry entry = find(name.replace('.', '/').concat(".class"));
    return entry == null || entry.isFolder() ? null : entry;
  }

  private @Nullable Entry find(String name) {
    return closed ? null : release.names().first(name);
  }

  @Override
  protected final Class<?> findClass(String name) throws ClassNotFoundException {
    Entry entry = classEntry(name);
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    String packageName = packageOf(name);
    if (name.startsWith("java.")) {
      throw new SecurityException("Prohibited package name: " + packageName);
    }
    RootContent root = entry.root();
    if (!release.isComplete()) {
      Preloader.skipIfAbsent(entry);
    }
    Slice bytes = root.classBytes(entry.row(), name);
    ProtectionDomain domain = domain(root);
    if (!packageName.isEmpty()) {
      ensurePackage(
          packageName, root.index().packageInfo(packageName), domain.getCodeSource().getLocation());
    }
    Class<?> defined = defineClass(name, bytes.array(), bytes.offset(), bytes.length(), domain);
    release.uses().add(root.number(), entry.row(), true);
    return defined;
  }

  private ProtectionDomain domain(RootContent root) {
    if (domains.get(root.number()) == null) {
      CodeSource source = new CodeSource(mounts.of(root).codeSource(), (CodeSigner[]) null);
      domains.compareAndSet(root.number(), null, new ProtectionDomain(source, null, this, null));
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
    URL first = getParent().getResource(name);
    if (first == null || delegation.isVisible(first)) {
      return first;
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
    List<URL> urls = new ArrayList<>();
    if (parentMayHold(name)) {
      for (URL url : Collections.list(getParent().getResources(name))) {
        if (delegation.isVisible(url)) {
          urls.add(url);
        }
      }
    }
    return urls;
  }

  @Override
  public final Enumeration<URL> getResources(String name) throws IOException {
    List<URL> urls = allInherited(name);
    urls.addAll(delegation.isChildFirst(name) ? 0 : urls.size(), own(name));
    return Collections.enumeration(urls);
  }

  @Override
  public final @Nullable URL findResource(String name) {
    if (name.isEmpty()) {
      List<URL> roots = own(name);
      return roots.isEmpty() ? null : roots.get(0);
    }
    Entry entry = find(name);
    return entry == null ? null : mounts.of(entry.root()).resource(name, entry);
  }

  @Override
  public final Enumeration<URL> findResources(String name) {
    return Collections.enumeration(own(name));
  }

  private List<URL> own(String name) {
    if (closed) {
      return List.of();
    } else if (name.isEmpty()) {
      return mounts.emptyName();
    }
    List<URL> urls = new ArrayList<>();
    for (Entry entry : release.names().all(name)) {
      URL url = mounts.of(entry.root()).resource(name, entry);
      if (url != null) {
        urls.add(url);
      }
    }
    return urls;
  }

  @Override
  public final @Nullable InputStream getResourceAsStream(String name) {
    URL inherited = inherited(name);
    if (inherited == null) {
      Entry entry = find(name);
      return entry == null ? null : entry.open();
    }
    try {
      return inherited.openStream();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public final URL[] getURLs() {
    return closed ? new URL[0] : mounts.classPath();
  }

  @Override
  public void close() throws IOException {
    closed = true;
    mounts.close();
    super.close();
  }
}
