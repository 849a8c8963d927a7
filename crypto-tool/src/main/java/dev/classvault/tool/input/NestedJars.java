package dev.classvault.tool.input;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipFile;
import org.springframework.boot.loader.jar.NestedJarFile;
import org.springframework.boot.loader.zip.ZipContent;

/** Opens a jar that is stored inside another, in place, with Spring Boot's reader. */
final class NestedJars {
  private NestedJars() {}

  static ZipFile open(Path outer, String entry) throws IOException {
    return new NestedJarFile(outer.toFile(), entry);
  }

  /**
   * Clears Spring Boot's static cache of central directories, for which it has no API. The cache is
   * keyed by path, so a build daemon or a test would otherwise read a rebuilt jar with a stale
   * directory. Open jars are not affected.
   */
  static void forgetDirectories() {
    try {
      Field cache = ZipContent.class.getDeclaredField("cache");
      cache.setAccessible(true);
      ((Map<?, ?>) cache.get(null)).clear();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of spring-boot-loader is not supported", e);
    }
  }
}
