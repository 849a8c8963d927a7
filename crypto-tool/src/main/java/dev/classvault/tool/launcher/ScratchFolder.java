package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.tool.work.Directories;
import dev.classvault.tool.work.ToolJvm;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A private temporary folder, and the processes that run from it. A {@link CleanupProcess} kills
 * those and deletes the folder when it is closed or this process dies, even by SIGKILL.
 */
public final class ScratchFolder implements Closeable {
  private final Path path;
  private final Process cleanup;

  public ScratchFolder(String prefix) throws IOException {
    path = Files.createTempDirectory(prefix);
    URI classes =
        URI.create(
            CleanupProcess.class.getProtectionDomain().getCodeSource().getLocation().toString());
    cleanup =
        ToolJvm.command(
                List.of(
                    "-Xmx64m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    Path.of(classes).toString(),
                    CleanupProcess.class.getName(),
                    path.toString()))
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
  }

  public Path path() {
    return path;
  }

  /** Registers a process to be killed, with its descendants, at clean-up. */
  public synchronized void watch(ProcessHandle process) throws IOException {
    cleanup.getOutputStream().write((process.pid() + "\n").getBytes(US_ASCII));
    cleanup.getOutputStream().flush();
  }

  /** Thread-safe and idempotent. */
  @Override
  public synchronized void close() throws IOException {
    try {
      cleanup.getOutputStream().close();
      cleanup.onExit().join();
    } finally {
      Directories.deleteTree(path);
    }
  }
}
