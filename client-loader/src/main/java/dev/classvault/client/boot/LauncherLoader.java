package dev.classvault.client.boot;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.AllPermission;
import java.security.PermissionCollection;
import java.security.ProtectionDomain;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Defines the launcher's own classes. Once the system loader is replaced, HotSpot takes nothing on
 * the class path from a CDS archive, but still does for a loader such as this.
 */
public final class LauncherLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final ZipFile jar;

  /** The launcher's frames lie below {@code main}, and must take no permission from it. */
  private final ProtectionDomain domain;

  LauncherLoader(File jar, ClassLoader builtIn) throws IOException {
    super(builtIn);
    this.jar = new JarFile(jar, false);
    PermissionCollection all = new AllPermission().newPermissionCollection();
    all.add(new AllPermission());
    this.domain = new ProtectionDomain(null, all);
  }

  /**
   * Runs the launcher's class that the argument names, for a helper that shares its CDS archive.
   */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    File jar = new File(System.getProperty("java.class.path"));
    Class<?> type = new LauncherLoader(jar, getSystemClassLoader()).loadClass(arguments[0]);
    ((Runnable) type.getConstructor().newInstance()).run();
  }

  static boolean owns(String name) {
    return name.startsWith("dev.classvault.client.")
        && !name.startsWith("dev.classvault.client.boot.");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!owns(name)) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/').concat(".class"));
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = new byte[(int) entry.getSize()];
      return defineClass(name, bytes, 0, in.readNBytes(bytes, 0, bytes.length), domain);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
