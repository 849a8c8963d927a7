package dev.classvault.junit;

import dev.classvault.client.Classvault;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.release.PublishResult;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** A published release, and a customer's launcher, license and cache for it. */
public final class PackedApp {
  private final ClassvaultExtension vault;
  private final PublishResult published;
  private final LauncherLayout launcher;
  private final String licenseId;
  private final Path cache;

  PackedApp(
      ClassvaultExtension vault,
      PublishResult published,
      LauncherLayout launcher,
      String licenseId,
      Path cache) {
    this.vault = vault;
    this.published = published;
    this.launcher = launcher;
    this.licenseId = licenseId;
    this.cache = cache;
  }

  /** A command that launches the app through its start script. */
  public Command script() {
    return script(launcher.app());
  }

  /** A command that launches one of the release's entries through its start script. */
  public Command script(String entry) {
    return asCustomer(
        vault.command(
            File.separatorChar == '/' ? launcher.script(entry) : launcher.windowsScript(entry)));
  }

  /** A command that launches the app with {@code java -jar NAME.jar}. */
  public Command bareJar() {
    return asCustomer(vault.java("-jar", launcher.jar().toString()));
  }

  private Command asCustomer(Command command) {
    return command.env("CLASSVAULT_CACHE", cache.toString());
  }

  /** Opens the release in this JVM, with a parent that sees only the JDK. */
  public URLClassLoader loader() {
    return loader(opening -> opening.parent(ClassLoader.getPlatformClassLoader()));
  }

  /** Opens the release in this JVM, with settings such as a parent that holds shared interfaces. */
  public URLClassLoader loader(UnaryOperator<Classvault> settings) {
    return vault.closeLater(settings.apply(Classvault.withLicense(license()).cache(cache)).open());
  }

  /** The same launcher and license with an empty cache. */
  public PackedApp withColdCache() throws IOException {
    return new PackedApp(vault, published, launcher, licenseId, vault.newFolder());
  }

  /** The release record, and the summary of the pack. */
  public PublishResult published() {
    return published;
  }

  public List<String> warnings() {
    return published.result().warnings();
  }

  public LauncherLayout launcher() {
    return launcher;
  }

  public Path license() {
    return launcher.license();
  }

  public String licenseId() {
    return licenseId;
  }

  public Path cache() {
    return cache;
  }
}
