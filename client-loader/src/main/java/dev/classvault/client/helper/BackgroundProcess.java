package dev.classvault.client.helper;

import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.admission.Installation;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.ProcessLock;
import dev.classvault.client.files.HookInstaller;
import dev.classvault.client.jvm.ChildJvm;
import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.release.Release;
import dev.classvault.client.transport.HttpTransport;
import dev.classvault.client.transport.Transport;
import dev.classvault.proto.release.UseOrder;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process of low priority, which may outlive the launch. It completes a download and builds a CDS
 * archive, so that neither holds up the application. It defines no protected class, and nobody
 * reads its output.
 */
public final class BackgroundProcess {
  /** Set where the launcher's jar is started as this process. */
  public static final String ROLE = "classvault.background";

  private static final String LICENSE = "classvault.license";
  private static final String RELEASE = "classvault.release";
  private static final String ARCHIVE = "classvault.archive";
  private static final String LAYOUT = "classvault.layout";
  private static final String LOADED_CLASSES = "classvault.loaded-classes";
  private static final String START_OPTIONS = "classvault.start-options";

  /** Released launchers use this name too. */
  private static final String LOCK = "finisher.lock";

  /** Exists from a launch's decision to start the process until that holds the lock. */
  private static final String STARTING = "background.starting";

  private static final int LONGEST_START_MILLIS = 30_000;

  private BackgroundProcess() {}

  /**
   * Starts it, unless one is at work on this cache already. Returns whether it did.
   *
   * @param archive null to complete the download only
   * @param startOptions what to record for the next launch once the archive exists
   */
  public static boolean start(
      Installation installation,
      RunningJvm jvm,
      String releaseId,
      @Nullable CdsArchive archive,
      List<String> startOptions) {
    AppCache cache = installation.cache();
    try (ProcessLock lock = ProcessLock.acquire(cache.file(LOCK), 0)) {
      File starting = cache.file(STARTING);
      if (lock == null
          || Math.abs(System.currentTimeMillis() - starting.lastModified()) < LONGEST_START_MILLIS
          || !cache.write(starting, new byte[0])) {
        return false;
      }
    }
    Map<String, String> job =
        new HashMap<>(Map.of(LICENSE, installation.licenseVariable(), RELEASE, releaseId));
    List<String> arguments =
        new ArrayList<>(List.of("-XX:+UseSerialGC", RunningJvm.MARKER_OPTION + "background"));
    if (archive != null) {
      job.put(ARCHIVE, archive.file().getPath());
      job.put(LAYOUT, String.join(" ", archive.layout()));
      job.put(LOADED_CLASSES, String.join(" ", ClassList.loadedByLauncherAndJdk()));
      job.put(START_OPTIONS, String.join("\n", startOptions));
      arguments.add("-XX:DumpLoadedClassList=" + archive.scratch("loaded"));
    }
    Collections.addAll(arguments, "-D" + ROLE + "=true", "-jar", installation.jar().getPath());
    ProcessBuilder builder = ChildJvm.helper(arguments);
    if (new File("/usr/bin/nice").canExecute()) {
      builder.command().add(0, "/usr/bin/nice");
    }
    try {
      Process process = ChildJvm.start(builder);
      process.getInputStream().close();
      process.getErrorStream().close();
      try (DataOutputStream out = new DataOutputStream(process.getOutputStream())) {
        Pipe.writeProperties(out, jvm, job);
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The process's own work. */
  public static void run() throws IOException {
    Pipe.readIntoSystemProperties(new DataInputStream(System.in));
    Installation installation = Installation.locate(System.getProperty(LICENSE));
    try (LauncherScope unused = LauncherScope.enter();
        ProcessLock lock =
            ProcessLock.acquire(installation.cache().file(LOCK), LONGEST_START_MILLIS)) {
      installation.cache().file(STARTING).delete();
      if (lock != null) {
        complete(installation);
      }
    }
  }

  private static void complete(Installation installation) throws IOException {
    try (ReleaseClient client =
            installation.client(
                new HttpTransport(), (failure, speculative) -> new AssertionError(failure), false);
        Release release = client.admit(cached -> {});
        CacheMaintenance maintenance = client.maintenance(release)) {
      maintenance.fetchAll();
      UseOrder order = maintenance.recordedOrder();
      String path = System.getProperty(ARCHIVE);
      if (path == null || order == null || !release.id().equals(System.getProperty(RELEASE))) {
        return;
      }
      AppCache cache = installation.cache();
      CdsArchive archive =
          new CdsArchive(cache, new File(path), List.of(System.getProperty(LAYOUT).split(" ", 0)));
      if (archive.isWanted()) {
        // The archive then holds the lambdas and method handles that these steps of a launch need.
        HookInstaller.start(cache, installation.jar()).get();
        try (Transport transport = new HelperTransport(installation.jar(), RunningJvm.current())) {
          transport.prepare();
        }
        ClassList classes = new ClassList(archive);
        classes.addJdkAndLauncher(List.of(System.getProperty(LOADED_CLASSES).split(" ", 0)));
        classes.addPublic(release, order);
        archive.build(classes, installation.jar());
      }
      if (archive.file().exists()) {
        installation.startRecord().write(System.getProperty(START_OPTIONS).lines().toList());
      }
    }
  }
}
