package dev.classvault.client.admission;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.StartRecord;
import dev.classvault.client.release.Release;
import dev.classvault.client.transport.Transport;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.files.CacheLocation;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.license.LicenseFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A launcher's jar, what it is pinned to, and its cache.
 *
 * @param licenseVariable a license's text or its file's name; empty for the file beside the jar
 */
public record Installation(File jar, LauncherPin pin, AppCache cache, String licenseVariable) {
  /** The launcher that this JVM was started on. */
  public static Installation locate(String licenseVariable) {
    try {
      File jar = new File(System.getProperty("java.class.path")).getCanonicalFile();
      try (ZipFile zip = new JarFile(jar, false)) {
        ZipEntry entry = zip.getEntry(LauncherPin.ENTRY);
        if (entry == null) {
          throw Failure.setUp(
              jar + " is the classvault library, not an application's launcher.",
              "Make one with `classvault launcher`.");
        }
        LauncherPin pin = LauncherPin.decode(zip.getInputStream(entry).readAllBytes());
        return new Installation(jar, pin, new AppCache(CacheLocation.root(), pin), licenseVariable);
      }
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot read the launcher: " + e.getMessage() + ".",
          "Start it with its script or with java -jar.");
    }
  }

  public StartRecord startRecord() {
    return new StartRecord(cache, jar);
  }

  /** A client for the license, which must be for this launcher's app and publisher. */
  public ReleaseClient client(Transport transport, Release.Listener listener, boolean fetching) {
    Path folder = jar.getParentFile().toPath();
    LicenseFile license =
        licenseVariable.isEmpty()
            ? LicenseFile.read(new LauncherLayout(folder, pin.app()).license())
            : LicenseFile.fromVariable(licenseVariable);
    LauncherPin claimed = license.pin();
    if (!claimed.rootKey().equals(pin.rootKey()) || !claimed.app().equals(pin.app())) {
      String title = license.verifiedTerms().title();
      throw Failure.refused(
          claimed.rootKey().equals(pin.rootKey())
              ? title + " is for " + claimed.app() + ", but this launcher starts " + pin.app() + "."
              : title + " is from another publisher than this launcher.",
          "Use the license that came with the launcher.");
    }
    return new ReleaseClient(
        new ReleaseClient.Context(license, cache, transport, listener), folder, fetching);
  }
}
