package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.classvault.client.jvm.JdkAccess;
import dev.classvault.client.loader.Delegation;
import dev.classvault.client.loader.ProtectedLoader;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The class list for {@code -Xshare:dump}. The JVM could write one itself while the application
 * runs, but would put the names of protected classes and methods into it.
 */
final class ClassList {
  private final Set<String> jdkPackages = Delegation.jdkPackages();
  private final CdsArchive archive;
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<String> lambdaLines = new ArrayList<>();

  ClassList(CdsArchive archive) {
    this.archive = archive;
  }

  /** The names of the classes that this JVM has loaded from the JDK and the launcher's jar. */
  static List<String> loadedByLauncherAndJdk() {
    List<String> names = new ArrayList<>();
    for (Class<?> type : JdkAccess.instrumentation().getAllLoadedClasses()) {
      boolean inJdk = type.getModule().getLayer() == ModuleLayer.boot();
      boolean inLauncher = type.getClassLoader() == ClassList.class.getClassLoader();
      if ((inJdk || inLauncher) && !type.isArray() && !type.isHidden()) {
        names.add(type.getName());
      }
    }
    return names;
  }

  /**
   * Adds the JDK's default list, what the launch loaded, and what this process has loaded, which is
   * what the network helper needs.
   */
  void addJdkAndLauncher(List<String> loadedByLaunch) throws IOException {
    loadedByLaunch.forEach(name -> addBuiltIn(name.replace('.', '/')));
    for (Path list :
        List.of(
            Path.of(System.getProperty("java.home"), "lib", "classlist"),
            archive.scratch("loaded").toPath())) {
      for (String line :
          Files.exists(list) ? Files.readAllLines(list, ISO_8859_1) : List.<String>of()) {
        if (line.startsWith("@lambda-")) {
          lambdaLines.add(line);
        } else {
          addBuiltIn(line.split(" ", 2)[0]);
        }
      }
    }
  }

  /** Adds a class of the JDK or the launcher. Returns false for any other. */
  private boolean addBuiltIn(String name) {
    boolean builtIn =
        name.startsWith("dev/classvault/client/")
            || jdkPackages.contains(ProtectedLoader.packageOf(name.replace('/', '.')));
    if (builtIn && !ids.containsKey(name)) {
      define(name, "");
    }
    return builtIn;
  }

  private void define(String name, String details) {
    lines.add(name + " id: " + ids.size() + details);
    ids.put(name, ids.size());
  }

  /**
   * Adds the public classes that a run defined. It loads them from the public jars alone, so one
   * with a protected supertype drops out.
   */
  void addPublic(Release release, UseOrder order) throws IOException {
    Map<String, File> sources = new HashMap<>();
    List<URL> urls = new ArrayList<>();
    for (RootContent root : release.roots().stream().filter(RootContent::isPublic).toList()) {
      urls.add(root.file().toURI().toURL());
      sources.put(root.file().toURI().toURL().toString(), root.file());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      for (long use : order.uses()) {
        RootEntry entry = release.entry(use);
        try {
          if (entry != null && UseOrder.isDefined(use) && entry.root().isPublic()) {
            add(Class.forName(entry.className(), false, loader), loader, sources);
          }
        } catch (ClassNotFoundException | LinkageError | SecurityException e) {
          // It stays out of the archive.
        }
      }
    }
  }

  /** Adds a class after its supertypes. Returns false if it cannot be archived. */
  private boolean add(Class<?> type, URLClassLoader loader, Map<String, File> sources) {
    String name = internalName(type);
    if (ids.containsKey(name) || addBuiltIn(name)) {
      return true;
    } else if (type.getClassLoader() != loader) {
      return false;
    }
    File source = sources.get(type.getProtectionDomain().getCodeSource().getLocation().toString());
    // The dump reads a multi-release jar's base variant, whose supertypes may differ.
    if (source == null
        || String.valueOf(loader.findResource(name + ".class")).contains("!/META-INF/versions/")) {
      return false;
    }
    Class<?> parent = type.isInterface() ? Object.class : type.getSuperclass();
    if (!add(parent, loader, sources)
        || !Arrays.stream(type.getInterfaces()).allMatch(each -> add(each, loader, sources))) {
      return false;
    }
    StringBuilder details = new StringBuilder(" super: " + ids.get(internalName(parent)));
    details.append(type.getInterfaces().length == 0 ? "" : " interfaces:");
    for (Class<?> each : type.getInterfaces()) {
      details.append(' ').append(ids.get(internalName(each)));
    }
    // Relative, since the JVM ends a path at its first space.
    define(
        name,
        details
            + " source: "
            + archive.file().getParentFile().toPath().relativize(source.toPath()));
    return true;
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  List<String> lines() {
    return Stream.concat(lines.stream(), lambdaLines.stream().distinct()).toList();
  }
}
