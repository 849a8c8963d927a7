package dev.classvault.client;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.loader.Delegation;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.files.CacheLocation;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Opens a protected release as a class loader inside this program.
 *
 * <pre>{@code
 * try (URLClassLoader plugin = Classvault.withLicense(Path.of("plugin.license")).open()) {
 *   Report report = ServiceLoader.load(Report.class, plugin).findFirst().orElseThrow();
 * }
 * }</pre>
 */
public final class Classvault {
  private final Path license;
  private final List<String> childFirst = new ArrayList<>();
  private ClassLoader parent =
      Objects.requireNonNullElse(
          Classvault.class.getClassLoader(), ClassLoader.getPlatformClassLoader());
  private Path cache = CacheLocation.root();
  private ProgressListener listener = (done, total) -> {};

  private Classvault(Path license) {
    this.license = license.toAbsolutePath();
  }

  /** Starts from a license file. If it lies in a bundle, no server is used. */
  public static Classvault withLicense(Path license) {
    return new Classvault(license);
  }

  /** Sets the parent, which is by default the loader of this class. */
  public Classvault parent(ClassLoader parent) {
    this.parent = requireNonNull(parent);
    return this;
  }

  /** Prefers the release's own classes and resources in these packages and below them. */
  public Classvault childFirst(String... packages) {
    for (String name : packages) {
      if (name.isEmpty() || name.endsWith(".") || name.contains("*") || name.contains("/")) {
        throw new IllegalArgumentException(
            "\"" + name + "\" is not a package name such as com.example.");
      } else if ((name + ".").startsWith("java.")) {
        throw new IllegalArgumentException(name + " always comes from the JDK.");
      }
      childFirst.add(name);
    }
    return this;
  }

  /** Sets the cache's folder, which is by default the launcher's. */
  public Classvault cache(Path folder) {
    this.cache = folder.toAbsolutePath();
    return this;
  }

  /** Sets who hears of the download. */
  public Classvault onProgress(ProgressListener listener) {
    this.listener = requireNonNull(listener);
    return this;
  }

  /**
   * Checks the license and opens the newest release, whose rest arrives in the background. Closing
   * the loader ends its threads and closes its files.
   *
   * @throws ClassvaultException if the license or the release cannot be used
   */
  public URLClassLoader open() {
    try {
      return EmbeddedLoader.open(license, cache, Delegation.toHost(parent, childFirst), listener);
    } catch (Failure e) {
      throw new ClassvaultException(e.getMessage(), e.exitCode());
    }
  }
}
