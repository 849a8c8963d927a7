package dev.classvault.tool.launcher;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.UseOrder;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.pack.Trainer;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Runs a packed release once from a temporary bundle, to record the order in which it uses entries.
 */
public final class TrainingRun implements Trainer {
  /** The time that the program gets for its shutdown hooks after SIGTERM. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final VerifiedStore store;
  private final String app;

  public TrainingRun(VerifiedStore store, String app) {
    this.store = store;
    this.app = app;
  }

  @Override
  public UseOrder record(
      PackRequest.Training training, Path firstInput, ReleaseManifest manifest, Hash catalog)
      throws IOException {
    try (ScratchFolder folder = new ScratchFolder("classvault-train")) {
      Path scratch = folder.path();
      LauncherLayout launcher =
          TrainingBundles.write(store, app, manifest, catalog, scratch.resolve("bundle"));
      List<String> rootPaths =
          manifest.roots().stream()
              .map(root -> root.path().isEmpty() ? root.name() : root.path())
              .toList();
      SiblingFiles.link(firstInput, rootPaths, launcher, store.listener());
      Path order = scratch.resolve("order");
      ProcessBuilder command = LaunchCommand.of(launcher, launcher.license(), training.arguments());
      // Keep the license off the disk, in case a kill of the whole process group also ends the
      // clean-up process.
      command.environment().put(LicenseFile.VARIABLE, Files.readString(launcher.license()));
      Files.delete(launcher.license());
      command.redirectErrorStream(true);
      command.environment().put("CLASSVAULT_BACKGROUND", "off");
      command.environment().put("CLASSVAULT_CACHE", scratch.resolve("cache").toString());
      command.environment().put("CLASSVAULT_TRAIN", order.toString());
      run(command, folder, training.limit());
      if (!Files.exists(order)) {
        throw failed(
            "ended without recording what it used",
            "Give it longer with --train-for, and let it end by System.exit or by returning from main.");
      }
      return UseOrder.decode(Files.readAllBytes(order));
    }
  }

  private static void run(ProcessBuilder command, ScratchFolder folder, Duration limit)
      throws IOException {
    Process process = command.start();
    folder.watch(process.toHandle());
    // Stdin stays open and empty, since some servers stop at end of input.
    FutureTask<Long> output =
        new FutureTask<>(() -> process.getInputStream().transferTo(System.err));
    Thread copier = new Thread(output, "classvault training output");
    copier.setDaemon(true);
    copier.start();
    try {
      boolean exited = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
      if (!exited) {
        // Register the descendants now: they cannot be found once their parent has exited.
        for (ProcessHandle descendant : process.descendants().toList()) {
          folder.watch(descendant);
        }
        process.toHandle().destroy();
        process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      }
      copier.join(1000);
      if (exited && process.exitValue() != 0) {
        throw failed(
            "failed with exit code " + process.exitValue(),
            "See its output above, and give arguments with which it succeeds after --.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Training was interrupted");
    }
  }

  private static Failure failed(String problem, String remedy) {
    return Failure.badData("the training run " + problem + ", so nothing was published.", remedy);
  }
}
