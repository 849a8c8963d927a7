package dev.classvault.client.launch;

import dev.classvault.client.helper.BackgroundProcess;
import dev.classvault.client.helper.CdsArchive;
import dev.classvault.client.helper.JdkUse;
import dev.classvault.client.release.Release;
import dev.classvault.client.admission.ReleaseClient;
import dev.classvault.client.admission.CacheMaintenance;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.cache.StartRecord;
import dev.classvault.client.jvm.Threads;
import dev.classvault.proto.release.UseOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a launch leaves for the next one: its JVM options, its order of use, a complete cache and a
 * CDS archive. It acts when start-up is over and at exit, and leaves slow work to the {@link
 * Finisher}.
 */
final class NextLaunchRecorder implements Runnable {
  /** At exit, a download that ends this soon is cheaper to await than to hand on. */
  private static final int EXIT_WAIT_MILLIS = 300;

  private final Installation installation;
  private final ReleaseClient delivery;
  private final Release release;
  private final CacheMaintenance upkeep;
  private final RunningJvm jvm;
  private final JdkUse jdkUse;

  /** Guarded by this object's monitor, as are the next two. */
  private @Nullable UseOrder recorded;

  private @Nullable CdsArchive requested;
  private boolean begun;

  NextLaunchRecorder(
      Installation installation,
      ReleaseClient delivery,
      Release release,
      CacheMaintenance upkeep,
      RunningJvm jvm,
      @Nullable UseOrder recorded,
      JdkUse jdkUse) {
    this.jdkUse = jdkUse;
    this.installation = installation;
    this.delivery = delivery;
    this.release = release;
    this.upkeep = upkeep;
    this.jvm = jvm;
    this.recorded = recorded;
  }

  void start() {
    Runtime.getRuntime().addShutdownHook(Threads.create("exit", new AtExit(this)));
    Threads.start("aftercare", this);
  }

  @Override
  public void run() {
    begin();
    if (upkeep.awaitSettled()) {
      save(false);
      upkeep.complete();
    }
  }

  private synchronized void begin() {
    if (!begun) {
      begun = true;
      upkeep.claim();
      CdsArchive archive = archive();
      recordOptions(archive);
      if (archive.isWanted()) {
        jdkUse.markStart();
      }
    }
  }

  private CdsArchive archive() {
    return CdsArchive.of(
        delivery.cache(),
        installation.jar(),
        release.held().id(),
        recorded == null ? 0 : recorded.uses().length,
        jvm);
  }

  private JvmOptions options() {
    return JvmOptions.of(release.manifest());
  }

  /** A JVM that lacks the options, since a port kept it from being replaced, tries them first. */
  private void recordOptions(CdsArchive archive) {
    StartRecord record = new StartRecord(delivery.cache(), installation.jar());
    if (jvm.satisfies(options()) || options().areAccepted()) {
      record.write(options().arguments(archive.best(jvm)));
    } else {
      record.delete();
    }
  }

  private synchronized void save(boolean exiting) {
    begin();
    recordOrder();
    CdsArchive archive = archive();
    boolean building =
        archive.isWanted()
            && !BackgroundProcess.isRunning(delivery.cache())
            && (requested == null || !requested.file().equals(archive.file()));
    boolean downloading = exiting && !upkeep.isCompleteWithin(EXIT_WAIT_MILLIS);
    if (exiting) {
      upkeep.sweep();
    }
    if ((building || downloading)
        && delivery.cache().isWritable()
        && !"off".equals(System.getenv("CLASSVAULT_BACKGROUND"))) {
      requested = archive;
      BackgroundProcess.detach(
          installation.jar(),
          release.held().id(),
          building ? archive : null,
          jdkUse,
          jvm.satisfies(options()));
    }
  }

  /** The order grows only by a tenth or more, since each new one costs a new archive. */
  private void recordOrder() {
    int known = recorded == null ? 0 : recorded.uses().length;
    if (recorded == null || release.uses().size() > known + known / 10 + 20) {
      recorded = recorded == null ? release.uses().order() : release.uses().after(recorded);
      delivery.record(release, recorded);
    }
  }

  private record AtExit(NextLaunchRecorder aftercare) implements Runnable {
    @Override
    public void run() {
      String training = System.getenv("CLASSVAULT_TRAIN");
      try {
        if (training != null) {
          Files.write(Path.of(training), aftercare.release.uses().order().encode());
        }
        aftercare.save(true);
      } catch (IOException e) {
        System.err.println("classvault: cannot write the order of use: " + e.getMessage() + ".");
      }
    }
  }
}
