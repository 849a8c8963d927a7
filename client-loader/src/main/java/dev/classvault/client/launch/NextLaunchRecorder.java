package dev.classvault.client.launch;

import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.admission.Installation;
import dev.classvault.client.helper.BackgroundProcess;
import dev.classvault.client.helper.CdsArchive;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.Threads;
import dev.classvault.client.release.Release;
import dev.classvault.proto.release.UseOrder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Records what makes the next launch fast: the JVM options and the order of use. It acts when
 * start-up is over and at exit, and leaves slow work to the {@link BackgroundProcess}.
 */
final class NextLaunchRecorder implements Runnable {
  /** At exit, a download that ends this soon is cheaper to await than to hand on. */
  private static final int EXIT_WAIT_MILLIS = 300;

  private final Installation installation;
  private final Release release;
  private final CacheMaintenance maintenance;
  private final RunningJvm jvm;
  private final JvmOptions options;

  /** Guarded by this object's monitor, as are the next two. */
  private @Nullable UseOrder recorded;

  private @Nullable File requestedArchive;
  private boolean begun;

  NextLaunchRecorder(
      Installation installation,
      Release release,
      CacheMaintenance maintenance,
      RunningJvm jvm,
      @Nullable UseOrder recorded) {
    this.installation = installation;
    this.release = release;
    this.maintenance = maintenance;
    this.jvm = jvm;
    this.options = JvmOptions.of(release.manifest());
    this.recorded = recorded;
  }

  void start() {
    Runtime.getRuntime().addShutdownHook(Threads.create("exit", this::atExit));
    Threads.start("recorder", this);
  }

  @Override
  public void run() {
    begin();
    if (maintenance.awaitEndOfStartUp()) {
      save(false);
      maintenance.complete();
    }
  }

  private synchronized void begin() {
    if (!begun) {
      begun = true;
      maintenance.claim();
      if (options.matches(jvm.launcherOptions())) {
        installation.startRecord().write(options.arguments(archive().best(jvm)));
      }
    }
  }

  private CdsArchive archive() {
    return CdsArchive.of(installation.cache(), installation.jar(), release.id(), knownUses(), jvm);
  }

  private int knownUses() {
    return recorded == null ? 0 : recorded.uses().length;
  }

  private synchronized void save(boolean exiting) {
    begin();
    // The order grows only by a tenth or more, since each new one costs a new archive.
    if (recorded == null || release.uses().size() > knownUses() + knownUses() / 10 + 20) {
      recorded = recorded == null ? release.uses().order() : release.uses().after(recorded);
      maintenance.recordOrder(recorded);
    }
    CdsArchive archive = archive();
    boolean building =
        options.matches(jvm.launcherOptions())
            && archive.isWanted()
            && !archive.file().equals(requestedArchive);
    boolean downloading = exiting && !maintenance.isCompleteWithin(EXIT_WAIT_MILLIS);
    if (exiting) {
      maintenance.sweep();
    }
    if ((building || downloading)
        && !"off".equals(System.getenv("CLASSVAULT_BACKGROUND"))
        && BackgroundProcess.start(
            installation,
            jvm,
            release.id(),
            building ? archive : null,
            options.arguments(archive.file()))) {
      requestedArchive = archive.file();
    }
  }

  private void atExit() {
    String training = System.getenv("CLASSVAULT_TRAIN");
    try {
      if (training != null) {
        Files.write(Path.of(training), release.uses().order().encode());
      }
      save(true);
    } catch (IOException e) {
      System.err.println("classvault: cannot write the order of use: " + e.getMessage() + ".");
    }
  }
}
