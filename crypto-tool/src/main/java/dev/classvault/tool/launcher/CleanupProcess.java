package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/**
 * A helper process that cleans up a {@link ScratchFolder} when its parent closes it or dies. It
 * reads process ids until its stdin closes, then kills those processes and deletes the folder. It
 * depends only on the JDK.
 */
final class CleanupProcess {
  private static final int ATTEMPTS = 20;
  private static final long PAUSE_MILLIS = 100;

  private CleanupProcess() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // Ctrl-C signals the whole process group. The hook keeps this process alive until it has
    // cleaned up.
    Semaphore done = new Semaphore(0);
    Runtime.getRuntime().addShutdownHook(new Thread(done::acquireUninterruptibly));
    List<ProcessHandle> watched = new ArrayList<>();
    try (BufferedReader ids = new BufferedReader(new InputStreamReader(System.in, US_ASCII))) {
      for (String id = ids.readLine(); id != null; id = ids.readLine()) {
        // A handle records the start time, so a process that later reuses the id is not killed.
        ProcessHandle.of(Long.parseLong(id)).ifPresent(watched::add);
      }
      watched.forEach(CleanupProcess::killTree);
      // A process that is being killed may still hold a file open, or add one.
      for (int i = 0; i < ATTEMPTS && !delete(Path.of(arguments[0])); i++) {
        Thread.sleep(PAUSE_MILLIS);
      }
    } finally {
      done.release();
    }
  }

  private static void killTree(ProcessHandle process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Deletes without following symbolic links, and returns whether the folder is gone. */
  private static boolean delete(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      // The next attempt walks it again.
    }
    return Files.notExists(folder);
  }
}
