package dev.classvault.client.launch;

import dev.classvault.client.cds.Archive;
import dev.classvault.client.cds.JdkUse;
import dev.classvault.client.content.Release;
import dev.classvault.client.deliver.Delivery;
import dev.classvault.client.deliver.Upkeep;
import dev.classvault.client.jvm.JvmOptions;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.jvm.StartRecord;
import dev.classvault.client.process.Threads;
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
final class Aftercare implements Runnable {
  /** At exit, a download that ends this soon is cheaper to await than to hand on. */
  private static final int EXIT_WAIT_MILLIS = 300;

  private final Installation installation;
  private final Delivery delivery;
  private final Release release;
  private final Upkeep upkeep;
  private final RunningJvm jvm;
  private final JdkUse jdkUse;

  /** Guarded by this object's monitor, as are the next two. */
  private @Nullable UseOrder recorded;

  private @Nullable Archive requested;
  private boolean begun;

  Aftercare(
      Installation installation,
      Delivery delivery,
      Release release,
      Upkeep upkeep,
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
      Archive archive = archive();
      recordOptions(archive);
      if (archive.isWanted()) {
        jdkUse.markStart();
      }
    }
  }

  private Archive archive() {
    return Archive.of(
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
  private void recordOptions(Archive archive) {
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
    Archive archive = archive();
    boolean building =
        archive.isWanted()
            && !Finisher.isRunning(delivery.cache())
            && (requested == null || !requested.file().equals(archive.file()));
    boolean downloading = exiting && !upkeep.isCompleteWithin(EXIT_WAIT_MILLIS);
    if (exiting) {
      upkeep.sweep();
    }
    if ((building || downloading)
        && delivery.cache().isWritable()
        && !"off".equals(System.getenv("CLASSVAULT_BACKGROUND"))) {
      requested = archive;
      Finisher.detach(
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

  private record AtExit(Aftercare aftercare) implements Runnable {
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
