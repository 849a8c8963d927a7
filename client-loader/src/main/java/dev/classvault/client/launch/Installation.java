package dev.classvault.client.launch;

import dev.classvault.client.admission.ServerAdmission;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.release.Download;
import dev.classvault.client.jvm.LicenseVariable;
import dev.classvault.common.failure.Failure;
import dev.classvault.common.files.CacheLocation;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.license.LicenseFile;
import java.io.File;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The launcher's jar, what it is pinned to, and the license beside it. */
record Installation(File jar, LauncherPin pin) {
  static Installation locate() {
    try {
      File jar = new File(System.getProperty("java.class.path")).getCanonicalFile();
      try (ZipFile zip = new JarFile(jar, false)) {
        ZipEntry entry = zip.getEntry(LauncherPin.ENTRY);
        if (entry == null) {
          throw Failure.setUp(
              jar + " is the classvault library, not an application's launcher.",
              "Make one with `classvault launcher`.");
        }
        return new Installation(jar, LauncherPin.decode(zip.getInputStream(entry).readAllBytes()));
      }
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot read the launcher: " + e.getMessage() + ".",
          "Start it with its script or with java -jar.");
    }
  }

  AppCache cache() {
    return new AppCache(CacheLocation.root(), pin);
  }

  ReleaseClient deliver(ServerAdmission.Check check, Download.Progress progress) {
    LauncherLayout layout = new LauncherLayout(jar.getParentFile().toPath(), pin.app());
    String variable = LicenseVariable.value();
    LicenseFile license =
        variable.isEmpty()
            ? LicenseFile.read(layout.license())
            : LicenseFile.fromVariable(variable);
    LauncherPin claimed = license.pin();
    if (!claimed.rootKey().equals(pin.rootKey()) || !claimed.app().equals(pin.app())) {
      String title = license.verifiedTerms().title();
      throw Failure.refused(
          claimed.rootKey().equals(pin.rootKey())
              ? title + " is for " + claimed.app() + ", but this launcher starts " + pin.app() + "."
              : title + " is from another publisher than this launcher.",
          "Use the license that came with the launcher.");
    }
    return new ReleaseClient(license, layout, CacheLocation.root(), check, progress);
  }
}
