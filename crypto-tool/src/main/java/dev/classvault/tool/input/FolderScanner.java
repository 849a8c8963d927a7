package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Lists a folder of classes and resources, following symbolic links as a class loader does. */
final class FolderScanner {
  private FolderScanner() {}

  /**
   * The files and folders under {@code top}, sorted by name. Adds {@code top} and each symbolic
   * link to {@code reached}.
   */
  static List<ArchiveEntry> list(Path top, InputLimits limits, List<Path> reached)
      throws IOException {
    reached.add(top);
    List<ArchiveEntry> entries = new ArrayList<>();
    try (Stream<Path> walk = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
      for (Iterator<Path> paths = walk.skip(1).iterator(); paths.hasNext(); ) {
        Path path = paths.next();
        if (Files.isRegularFile(path) || Files.isDirectory(path)) {
          ArchiveEntry entry = entry(top, path);
          limits.add(top.toString(), entry);
          entries.add(entry);
          if (Files.isSymbolicLink(path)) {
            reached.add(path);
          }
        }
      }
    } catch (UncheckedIOException e) {
      throw Failure.badData(
          "the folder " + top + " cannot be listed (" + e.getCause() + ").",
          "Check its permissions, and that no link in it leads to a folder above.");
    }
    entries.sort(Comparator.comparing(ArchiveEntry::name));
    return entries;
  }

  private static ArchiveEntry entry(Path top, Path path) throws IOException {
    String name = top.relativize(path).toString().replace(File.separatorChar, '/');
    if (name.indexOf('\uFFFD') >= 0) {
      throw Failure.setUp(
          "the name of " + path + " is not text in this system's encoding.",
          "Rename the file, or use a UTF-8 locale such as LC_ALL=C.UTF-8.");
    }
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    long time = file.lastModifiedTime().toMillis();
    return file.isDirectory()
        ? ArchiveEntry.folder(name + "/", time)
        : new ArchiveEntry(
            top.toString(),
            name,
            file.size(),
            ArchiveEntry.UNKNOWN_CRC,
            time,
            () -> Files.newInputStream(path));
  }
}
