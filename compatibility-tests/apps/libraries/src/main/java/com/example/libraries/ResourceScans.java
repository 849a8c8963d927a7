package com.example.libraries;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.webjars.WebJarAssetLocator;

/** Ways of listing what a jar holds. */
final class ResourceScans {
  private ResourceScans() {}

  static String webJars() {
    var locator = new WebJarAssetLocator();
    return locator.getWebJars() + ", " + locator.getFullPath("jquery.min.js");
  }

  /** The usual recipe for listing a class-path folder: mount the jar that a resource is in. */
  static String zipFileSystem() throws IOException, URISyntaxException {
    String folder = "/META-INF/resources/webjars/jquery/3.7.1/";
    URI script = ResourceScans.class.getResource(folder + "jquery.min.js").toURI();
    try (FileSystem jar = FileSystems.newFileSystem(script, Map.of());
        Stream<Path> files = Files.list(jar.getPath(folder))) {
      return files.count()
          + " files, "
          + Files.readString(Path.of(script)).length()
          + " characters";
    }
  }

  /** A second loader on the application's own jar, as plug-in hosts and test runners make. */
  static String childLoader() throws IOException, ClassNotFoundException {
    URL own = ResourceScans.class.getProtectionDomain().getCodeSource().getLocation();
    try (var child = new URLClassLoader(new URL[] {own}, null)) {
      Class<?> again = child.loadClass(Checks.SCANNED + ".Parcel");
      return again.getSimpleName() + " " + read(child.getResource("top-one.txt"));
    }
  }

  /** A URL keeps its context's handler, and the built-in loader's URLs always have the JDK's. */
  static String throughJdkHandler() throws IOException {
    ClassLoader own = ResourceScans.class.getClassLoader();
    URL inherited = own.getParent().getResource(JarFile.MANIFEST_NAME);
    URL wanted = own.getResource("top-two.txt");
    return read(new URL(inherited == null ? wanted : inherited, wanted.toString()));
  }

  private static String read(URL url) throws IOException {
    try (InputStream in = url.openStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  /** Counts the classes that Guava sees in the application and in one library. */
  static List<Integer> guava() throws IOException {
    ClassPath classPath = ClassPath.from(ResourceScans.class.getClassLoader());
    return Stream.of(Checks.SCANNED, "org.reflections.vfs")
        .map(name -> classPath.getTopLevelClasses(name).size())
        .toList();
  }
}
