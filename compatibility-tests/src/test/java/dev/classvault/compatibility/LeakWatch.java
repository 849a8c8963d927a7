package dev.classvault.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;

import dev.classvault.junit.Command;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;

/**
 * Looks for secret text on disk in three ways, since the JDK unlinks its copy of a jar as soon as
 * it has opened it: in folders, in what a process holds open, and by watching the temp folder.
 */
final class LeakWatch implements AutoCloseable {
  private final List<String> secrets;
  private final Path temp;
  private final WatchService watcher;
  private final WatchKey creations;

  LeakWatch(Path temp, List<String> secrets) throws IOException {
    this.secrets = secrets;
    this.temp = temp;
    watcher = temp.getFileSystem().newWatchService();
    creations = temp.register(watcher, ENTRY_CREATE);
  }

  /** The files below a folder that hold a secret. */
  List<Path> inFolder(Path folder) throws IOException {
    List<Path> leaks = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (holdsSecret(Files.readAllBytes(file))) {
          leaks.add(file);
        }
      }
    }
    return leaks;
  }

  /** The files with a secret that a process or its children hold open, deleted or not. */
  List<Path> openIn(Process process) throws IOException {
    List<Path> leaks = openIn(process.toHandle());
    for (ProcessHandle child : process.descendants().toList()) {
      leaks.addAll(openIn(child));
    }
    return leaks;
  }

  private List<Path> openIn(ProcessHandle process) throws IOException {
    List<Path> leaks = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      for (Path descriptor : descriptors.filter(Files::isRegularFile).toList()) {
        try {
          Path file = Files.readSymbolicLink(descriptor);
          if (!file.startsWith(Command.defaultJavaHome().toRealPath())
              && holdsSecret(Files.readAllBytes(descriptor))) {
            leaks.add(file);
          }
        } catch (NoSuchFileException closed) {
          // The process closed it after the listing. The other two searches cover closed files.
        }
      }
    }
    return leaks;
  }

  /** The files made in the temp folder since the last call that are already gone. */
  List<Path> vanished() {
    return creations.pollEvents().stream()
        .map(event -> temp.resolve((Path) event.context()))
        .filter(Files::notExists)
        .toList();
  }

  /** Looks inside jars too, where compression would hide the text. */
  private boolean holdsSecret(byte[] bytes) throws IOException {
    if (secrets.stream().anyMatch(new String(bytes, ISO_8859_1)::contains)) {
      return true;
    }
    if (bytes.length < 2 || bytes[0] != 'P' || bytes[1] != 'K') {
      return false;
    }
    try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      while (zip.getNextEntry() != null) {
        if (holdsSecret(zip.readAllBytes())) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    watcher.close();
  }
}
