package dev.classvault.tool.pack;

import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.InputApplication;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Distinguishes the publisher's classes from library classes, whose unused code would cause false
 * warnings. The publisher's classes are those in the protected packages, those in a main class's
 * package, those that a main class refers to, and all in the application's own roots unless these
 * are shaded.
 */
final class OwnClasses {
  private final InputApplication application;
  private final List<String> folders;
  private final Set<String> referenced;

  OwnClasses(InputApplication application, List<String> protectedFolders) throws IOException {
    this.application = application;
    this.referenced = application.referencesOfMains();
    Stream<String> mains =
        Stream.concat(Stream.of(application.mainClass()), application.entries().values().stream())
            .filter(name -> !name.isEmpty())
            .map(name -> name.replace('.', '/').replaceFirst("/[^/]*$", "/"));
    this.folders = Stream.concat(protectedFolders.stream(), mains).distinct().toList();
  }

  /** The entry-name prefixes of the publisher's classes in this archive. */
  List<String> prefixesIn(InputArchive archive) {
    if (application.isOwn(archive) && !isShaded(archive)) {
      return List.of("");
    }
    List<String> prefixes = new ArrayList<>(folders);
    referenced.stream().filter(archive.entries()::containsKey).forEach(prefixes::add);
    return prefixes;
  }

  /** Whether its packages belong to several reverse domains, as in a shaded jar. */
  private static boolean isShaded(InputArchive archive) {
    return archive.stream()
            .filter(ArchiveEntry::isCode)
            .map(entry -> List.of(entry.className().split("\\.", 3)))
            .filter(parts -> parts.size() == 3)
            .map(parts -> parts.subList(0, 2))
            .distinct()
            .limit(2)
            .count()
        > 1;
  }
}
