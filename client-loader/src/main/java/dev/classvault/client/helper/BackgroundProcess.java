package dev.classvault.client.helper;

import dev.classvault.client.launch.JvmOptions;
import dev.classvault.client.launch.Installation;
import dev.classvault.client.admission.ServerAdmission;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ProcessLock;
import dev.classvault.client.release.Release;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.files.HookInstaller;
import dev.classvault.client.files.RootFiles;
import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.LicenseVariable;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.cache.StartRecord;
import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.common.process.JvmFlags;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A detached process that completes a download and builds a CDS archive, so that neither holds up
 * the application. It defines no protected class, and nobody reads its output.
 */
final class BackgroundProcess {
  /** Set where the launcher's jar is started as this process. */
  static final String ROLE = "classvault.background";

  private static final String LICENSE = "classvault.license";
  private static final String RELEASE = "classvault.release";
  private static final String ARCHIVE = "classvault.archive";
  private static final String LAYOUT = "classvault.layout";
  private static final String JDK_USE = "classvault.jdk-use";
  private static final String OWN_LIST = "classvault.own-list";
  private static final String RECORD = "classvault.record";
  private static final List<String> NETWORK_PROPERTIES =
      List.of(
          "http.",
          "https.",
          "proxy",
          "socks",
          "java.net.",
          "javax.net.ssl.trust",
          "jdk.net.",
          "user.home");
  private static final String LOCK = "finisher.lock";
  private static final int LOCK_MILLIS = 60_000;

  private BackgroundProcess() {}

  static boolean isRunning(AppCache cache) {
    try (ProcessLock lock = ProcessLock.acquire(cache.file(LOCK), 0)) {
      return lock == null;
    }
  }

  /** The settings go through a pipe, as they may hold a proxy's password and the license. */
  static void detach(
      File jar, String releaseId, @Nullable CdsArchive archive, JdkUse jdkUse, boolean recordOptions) {
    Properties settings = new Properties();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (JvmFlags.startsWithAny(name, NETWORK_PROPERTIES)) {
        settings.setProperty(name, System.getProperty(name, ""));
      }
    }
    settings.setProperty(LICENSE, LicenseVariable.value());
    settings.setProperty(RELEASE, releaseId);
    settings.setProperty(RECORD, Boolean.toString(recordOptions));
    List<String> command = new ArrayList<>();
    if (new File("/usr/bin/nice").canExecute()) {
      command.add("/usr/bin/nice");
    }
    Collections.addAll(command, RunningJvm.java().getPath(), "-XX:+UseSerialGC");
    if (archive != null) {
      settings.setProperty(ARCHIVE, archive.file().getPath());
      settings.setProperty(LAYOUT, String.join(" ", archive.layout()));
      settings.setProperty(JDK_USE, String.join(" ", jdkUse.patterns()));
      File ownList = archive.cache().temporaryBeside(archive.file());
      settings.setProperty(OWN_LIST, ownList.getPath());
      command.add("-XX:DumpLoadedClassList=" + ownList);
    }
    Collections.addAll(command, "-D" + ROLE + "=true", "-jar", jar.getPath());
    try (OutputStream pipe = ChildJvm.quiet(command).start().getOutputStream()) {
      settings.store(pipe, null);
    } catch (IOException e) {
      // The next launch tries again.
    }
  }

  static void run() throws IOException {
    try (LauncherScope unused = LauncherScope.enter()) {
      System.getProperties().load(System.in);
      LicenseVariable.set(System.getProperty(LICENSE, ""));
      File ownList = new File(System.getProperty(OWN_LIST, ""));
      ownList.deleteOnExit();
      Installation installation = Installation.locate();
      try (ProcessLock lock = ProcessLock.acquire(installation.cache().file(LOCK), LOCK_MILLIS)) {
        if (lock != null) {
          finish(installation, ownList);
        }
      }
    }
  }

  private static void finish(Installation installation, File ownList) throws IOException {
    // It goes the way of a launch, so that its own class list has what a launch needs.
    RunningJvm.inspect();
    try (ReleaseClient delivery =
            installation.deliver(ServerAdmission.Check.AS_LICENSED, (done, total) -> {});
        Release release = delivery.admit(cached -> {});
        CacheMaintenance upkeep = new CacheMaintenance(delivery, release)) {
      upkeep.fetchAll();
      UseOrder order = delivery.recordedOrder(release);
      String path = System.getProperty(ARCHIVE);
      if (path == null
          || order == null
          || !release.held().id().equals(System.getProperty(RELEASE))) {
        return;
      }
      CdsArchive archive =
          new CdsArchive(
              delivery.cache(), new File(path), List.of(System.getProperty(LAYOUT).split(" ", 0)));
      if (archive.isWanted()) {
        rehearseFiles(installation, release);
        File launcher = delivery.cache().temporaryBeside(archive.file());
        launcher.deleteOnExit();
        Files.copy(installation.jar().toPath(), launcher.toPath());
        ClassList classes = new ClassList(archive.file().getParentFile());
        classes.addLaunch(ownList.toPath(), launcher);
        classes.addJdk(List.of(System.getProperty(JDK_USE).split(" ", 0)));
        classes.addPublic(release, order);
        archive.build(classes);
      }
      if (archive.file().exists() && Boolean.getBoolean(RECORD)) {
        new StartRecord(delivery.cache(), installation.jar())
            .write(JvmOptions.of(release.manifest()).arguments(archive.file()));
      }
    }
  }

  /** Loads what a launch needs to patch the JDK, and to read a resource through its URL. */
  private static void rehearseFiles(Installation installation, Release release) throws IOException {
    new HookInstaller(installation.cache(), installation.jar()).start("hooks").get();
    RootFiles files = new RootFiles(release, installation.jar().getParentFile());
    files.install(installation.jar());
    try (LauncherScope unused = LauncherScope.leave()) {
      files.entry(release.roots().get(0), "").openConnection().connect();
    }
  }
}
