package dev.classvault.tool.work;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** Creates, lists and deletes folders. */
public final class Directories {
  private Directories() {}

  /** Creates a folder and its missing parents, accessible only to their owner. */
  public static void createPrivate(Path folder) throws IOException {
    if (AtomicFiles.isPosix(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  /** The sorted file names in a folder, or none if it does not exist. */
  public static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  /** Deletes recursively without following symbolic links. The path need not exist. */
  public static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : names(path)) {
        deleteTree(path.resolve(name));
      }
    }
    Files.deleteIfExists(path);
  }
}
