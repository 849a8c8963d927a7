package dev.classvault.client.files;

import dev.classvault.client.jvm.Environment;
import dev.classvault.client.jvm.RunningJvm;
import dev.classvault.client.release.Release;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.common.failure.Text;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Prepares the processes that an application starts, which see the disk as it is. */
final class ChildProcesses {
  private final Release release;
  private final RootFiles files;
  private final File launcherJar;
  private final AtomicBoolean warned = new AtomicBoolean();

  ChildProcesses(Release release, RootFiles files, File launcherJar) {
    this.release = release;
    this.files = files;
    this.launcherJar = launcherJar;
  }

  void prepare(ProcessBuilder process) {
    if (process.command().stream().anyMatch(Objects::isNull)) {
      // The JDK reports that.
      return;
    }
    Environment.applyTo(process);
    // An application that passes its own JVM options on would pass the launcher's too.
    List<String> command = RunningJvm.of(process.command(), Map.of()).customerOptions();
    int jar = command.indexOf("-jar") + 1;
    boolean restarts =
        jar > 0 && jar < command.size() && isMainJar(command.get(jar), process.directory());
    if (restarts) {
      command.set(jar, launcherJar.getPath());
    }
    if (!command.equals(process.command())) {
      process.command(command);
    }
    String words = " " + String.join(" ", command);
    for (RootContent root : release.roots()) {
      String path = files.path(root).getPath();
      // An argument file may name any of them.
      if (root.isPublic()
          && (words.contains(path) || words.contains(" @") || isMissingFor(process, path))) {
        root.file();
      } else if (!root.isPublic() && !restarts && words.contains(path) && !warned.getAndSet(true)) {
        System.err.println(
            "classvault: "
                + Text.printable(path)
                + " is protected, so the process that the application starts cannot open it.");
        System.err.println("If it needs a library, ask the publisher to pack that with --public.");
      }
    }
  }

  /** Asking for the environment makes the JDK pass on its own copy of it, so that comes last. */
  private static boolean isMissingFor(ProcessBuilder process, String path) {
    return !new File(path).exists() && process.environment().values().toString().contains(path);
  }

  /** The first root, or the one with the main class. */
  private boolean isMainJar(String word, @Nullable File directory) {
    File named =
        RootFiles.canonical(
            new File(word).isAbsolute() ? new File(word) : new File(directory, word));
    RootEntry main = release.mainClass();
    return named.equals(files.path(release.roots().get(0)))
        || (main != null && named.equals(files.path(main.root())));
  }
}
