package dev.classvault.tool.launcher;

import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.tool.work.Directories;
import dev.classvault.tool.work.JobListener;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/**
 * Creates symbolic links in a temporary launcher's folder to the files next to an application's
 * jar, such as {@code conf/}. That folder must be deleted without following links.
 */
public final class SiblingFiles {
  private SiblingFiles() {}

  /**
   * Call this after the launcher's files are written.
   *
   * @param rootPaths the paths of the release's roots, which are not linked, so that the
   *     unencrypted jars do not shadow them
   */
  public static void link(
      Path firstInput, Collection<String> rootPaths, LauncherLayout launcher, JobListener listener)
      throws IOException {
    Path source = firstInput.toAbsolutePath().normalize().resolve("..").normalize();
    Path scratch = launcher.folder().toRealPath();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(rootPaths);
    taken.addAll(Directories.names(scratch));
    launcher.ownFiles().forEach(file -> taken.add(file.toFile().getName()));
    try {
      Path realSource = source.toRealPath();
      for (String name : Directories.names(source)) {
        // A link to the scratch folder itself would make a loop.
        if (!taken.contains(name) && !scratch.startsWith(realSource.resolve(name))) {
          Files.createSymbolicLink(scratch.resolve(name), source.resolve(name));
        }
      }
    } catch (FileSystemException | InvalidPathException e) {
      listener.notice(
          "the application will not find all that lies in "
              + source
              + " in its own folder, since it cannot be linked ("
              + e.getMessage()
              + ").");
    }
  }
}
