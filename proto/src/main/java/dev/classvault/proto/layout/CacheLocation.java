package dev.classvault.proto.layout;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the cache lies. The start scripts follow the same rule. */
public final class CacheLocation {
  private CacheLocation() {}

  public static Path root() {
    String system = System.getProperty("os.name", "");
    Path named = variable("CLASSVAULT_CACHE");
    if (named != null) {
      return named;
    }
    Path base = variable(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    if (base == null) {
      Path home =
          Objects.requireNonNullElse(
              variable("HOME"), Path.of(System.getProperty("user.home", "")));
      base = home.resolve(system.startsWith("Mac") ? "Library/Caches" : ".cache");
    }
    return base.resolve("classvault").toAbsolutePath();
  }

  private static @Nullable Path variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? null : Path.of(value).toAbsolutePath();
  }
}
