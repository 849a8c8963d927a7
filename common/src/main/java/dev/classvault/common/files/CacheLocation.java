package dev.classvault.common.files;

import dev.classvault.common.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the cache lies, and whose it must be. The start scripts follow the same rules. */
public final class CacheLocation {
  private static final int OPEN_TO_OTHERS = 0077;

  private CacheLocation() {}

  /**
   * Where the locale cannot express the folder's name, there is no cache, as with no home folder.
   */
  public static Path root() {
    try {
      return configuredRoot();
    } catch (InvalidPathException e) {
      return Path.of(File.separator, ".cache", "classvault");
    }
  }

  private static Path configuredRoot() {
    String system = System.getProperty("os.name", "");
    Path named = variable("CLASSVAULT_CACHE");
    if (named != null) {
      return named;
    }
    Path base = variable(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    if (base == null) {
      base =
          home(System.getenv("HOME"), System.getProperty("user.home"))
              .resolve(system.startsWith("Mac") ? "Library/Caches" : ".cache");
    }
    return base.resolve("classvault").toAbsolutePath();
  }

  /**
   * A user with no home folder gets the root folder, as in a container, and so runs with no cache.
   * Java calls that user's home "?", which as a path would lie in the working folder.
   */
  static Path home(@Nullable String variable, @Nullable String property) {
    for (String home : new String[] {variable, property}) {
      if (home != null && new File(home).isAbsolute()) {
        return Path.of(home);
      }
    }
    return Path.of(File.separator);
  }

  /**
   * Refuses an app's folder that is another user's, since whoever can write there can run code as
   * this user. Root may have filled it for an image.
   */
  public static void secure(Path path) {
    if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      return;
    }
    try {
      Map<String, Object> attributes = Files.readAttributes(path, "unix:uid,mode");
      Object owner = attributes.get("uid");
      Path self = Path.of("/proc/self");
      boolean mine =
          Files.exists(self)
              ? Files.getAttribute(self, "unix:uid").equals(owner)
              : Files.getOwner(path).getName().equals(System.getProperty("user.name"));
      int mode = (Integer) attributes.getOrDefault("mode", 0);
      if (!mine && !(Integer.valueOf(0).equals(owner) && (mode & 0022) == 0)) {
        throw Failure.setUp(
            "the cache folder " + path + " belongs to another user.",
            "Set CLASSVAULT_CACHE to a folder of your own.");
      }
      if (mine && (mode & OPEN_TO_OTHERS) != 0 && Files.isWritable(path)) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot make the cache folder private: " + e.getMessage() + ".",
          "Set CLASSVAULT_CACHE to a folder of your own.");
    }
  }

  private static @Nullable Path variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? null : Path.of(value).toAbsolutePath();
  }
}
