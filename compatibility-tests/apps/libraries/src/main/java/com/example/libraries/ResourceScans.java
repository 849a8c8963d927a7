package com.example.libraries;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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

  /** Counts the classes that Guava sees in the application and in one library. */
  static List<Integer> guava() throws IOException {
    ClassPath classPath = ClassPath.from(ResourceScans.class.getClassLoader());
    return Stream.of(Checks.SCANNED, "org.reflections.vfs")
        .map(name -> classPath.getTopLevelClasses(name).size())
        .toList();
  }
}
