package dev.classvault.client.helper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.classvault.client.release.RootEntry;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The class list for {@code -Xshare:dump}. The JVM could write one itself while the application
 * runs, but would put the names of protected classes and methods into it.
 */
public final class ClassList {
  private static final String LIBRARIES = "dev/classvault/client/lib/";

  private final Map<String, Module> jdkModules = jdkModulesByPackage();
  private final Path folder;
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<String> lambdaLines = new ArrayList<>();

  /** For a dump that runs in this folder of the cache. */
  public ClassList(File folder) {
    this.folder = folder.toPath();
  }

  private static Map<String, Module> jdkModulesByPackage() {
    Map<String, Module> modules = new HashMap<>();
    for (Module module : ModuleLayer.boot().modules()) {
      for (String name : module.getPackages()) {
        modules.put(name, module);
      }
    }
    return modules;
  }

  /**
   * Adds the JDK's default list, and what this JVM has loaded on its way through a launch. The jar
   * is a copy in the cache.
   */
  public void addLaunch(Path ownList, File launcherJar) throws IOException {
    Set<String> loaded = new HashSet<>();
    for (Path list :
        List.of(Path.of(System.getProperty("java.home"), "lib", "classlist"), ownList)) {
      for (String line :
          Files.exists(list) ? Files.readAllLines(list, ISO_8859_1) : List.<String>of()) {
        String name = line.split(" ", 2)[0];
        if (line.startsWith("@lambda-") && !line.contains("dev/classvault/")) {
          lambdaLines.add(line);
        } else if (!addJdkClass(name)) {
          loaded.add(name);
        }
      }
    }
    // All of the client's own classes, since this JVM loads no application; of its libraries, those
    // used.
    try (ZipFile zip = new ZipFile(launcherJar)) {
      add(
          List.of(launcherJar),
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .map(ClassList::withoutEnding)
              .filter(name -> loaded.contains(name) || !name.startsWith(LIBRARIES))
              .map(name -> name.replace('/', '.'))
              .toList());
    }
  }

  /** Adds the classes that {@link JdkUse#patterns} names. */
  public void addJdk(List<String> patterns) throws IOException {
    Set<String> wanted = Set.copyOf(patterns);
    FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
    for (String name :
        patterns.stream()
            .map(pattern -> pattern.substring(0, Math.max(0, pattern.lastIndexOf('.'))))
            .distinct()
            .toList()) {
      Module module = jdkModules.get(name);
      if (module != null) {
        String path = name.replace('.', '/');
        try (Stream<Path> files = Files.list(image.getPath("/modules", module.getName(), path))) {
          files
              .map(file -> file.getFileName().toString())
              .filter(file -> file.endsWith(".class"))
              .map(ClassList::withoutEnding)
              .filter(
                  simple ->
                      wanted.contains(name + ".*")
                          || wanted.contains(name + "." + simple.split("\\$", 2)[0]))
              .forEach(simple -> addJdkClass(path + "/" + simple));
        }
      }
    }
  }

  private boolean addJdkClass(String name) {
    if (!jdkModules.containsKey(
        name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.'))) {
      return false;
    }
    if (!ids.containsKey(name)) {
      define(name, "");
    }
    return true;
  }

  private void define(String name, String details) {
    lines.add(name + " id: " + ids.size() + details);
    ids.put(name, ids.size());
  }

  private static String withoutEnding(String file) {
    return file.substring(0, file.length() - ".class".length());
  }

  /** Adds the classes of public roots that a run defined. */
  public void addPublic(Release release, UseOrder order) throws IOException {
    List<String> names = new ArrayList<>();
    for (long use : order.uses()) {
      RootEntry entry = release.entry(use);
      if (entry != null && UseOrder.isDefined(use) && entry.root().isPublic()) {
        names.add(entry.className());
      }
    }
    add(
        release.roots().stream().filter(RootContent::isPublic).map(RootContent::file).toList(),
        names);
  }

  /** Loads each class from these jars alone, so one with a protected supertype drops out. */
  private void add(List<File> jars, List<String> names) throws IOException {
    Map<String, File> sources = new LinkedHashMap<>();
    List<URL> urls = new ArrayList<>();
    for (File jar : jars) {
      urls.add(jar.toURI().toURL());
      sources.put(jar.toURI().toURL().toString(), jar);
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      for (String name : names) {
        try {
          add(Class.forName(name, false, loader), loader, sources);
        } catch (ClassNotFoundException | LinkageError | SecurityException e) {
          // It stays out of the archive.
        }
      }
    }
  }

  /** Adds a class after its supertypes. Returns false if it cannot be archived. */
  private boolean add(Class<?> type, URLClassLoader loader, Map<String, File> sources) {
    String name = internalName(type);
    if (ids.containsKey(name) || addJdkClass(name)) {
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
    define(name, details + " source: " + folder.relativize(source.toPath()));
    return true;
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  List<String> lines() {
    return Stream.concat(lines.stream(), lambdaLines.stream().distinct()).toList();
  }
}
