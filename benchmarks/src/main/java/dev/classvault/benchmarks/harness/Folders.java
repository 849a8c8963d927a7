package dev.classvault.benchmarks.harness;

import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Scratch folders. */
public final class Folders {
  private static final String MARK = ".classvault-benchmarks";

  private Folders() {}

  /**
   * Marks a new or empty folder as owned by the benchmarks, which may then delete its content.
   * Returns false if it has other files.
   */
  public static boolean claim(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
      if (files.findAny().isEmpty()) {
        Files.createFile(folder.resolve(MARK));
      }
    }
    return Files.exists(folder.resolve(MARK));
  }

  public static Path empty(Path folder) throws IOException {
    Directories.deleteTree(folder);
    return Files.createDirectories(folder);
  }

  /** The sum of the lengths of its files. */
  public static long size(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      return paths.filter(Files::isRegularFile).mapToLong(path -> path.toFile().length()).sum();
    }
  }
}
