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
 * A temporary folder for its owner alone, and the processes that run from it. Both end when it is
 * closed or this process dies, even by SIGKILL, since a {@link CleanupProcess} waits for either.
 */
public final class ScratchFolder implements Closeable {
  private final Path path;
  private final Process janitor;

  public ScratchFolder(String prefix) throws IOException {
    path = Files.createTempDirectory(prefix);
    URI classes =
        URI.create(
            CleanupProcess.class.getProtectionDomain().getCodeSource().getLocation().toString());
    janitor =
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

  /** Has this process killed with its descendants, if it is still running at the end. */
  public synchronized void watch(ProcessHandle process) throws IOException {
    janitor.getOutputStream().write((process.pid() + "\n").getBytes(US_ASCII));
    janitor.getOutputStream().flush();
  }

  /** Any thread may call this, and again. */
  @Override
  public synchronized void close() throws IOException {
    try {
      janitor.getOutputStream().close();
      janitor.onExit().join();
    } finally {
      Directories.deleteTree(path);
    }
  }
}
