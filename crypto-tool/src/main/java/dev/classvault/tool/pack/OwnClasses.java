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
 * Tells the publisher's classes from those of libraries, which hold much code that never runs. They
 * are the protected packages, each main class's package, what a main class refers to, and all of
 * the application's own roots unless libraries were merged into them.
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

  /** How the names of this archive's entries start, if they are the publisher's classes. */
  List<String> prefixesIn(InputArchive archive) {
    if (application.isOwn(archive) && !isMerged(archive)) {
      return List.of("");
    }
    List<String> prefixes = new ArrayList<>(folders);
    referenced.stream().filter(archive.entries()::containsKey).forEach(prefixes::add);
    return prefixes;
  }

  /** Whether its packages come from several domains, as those of a shaded jar do. */
  private static boolean isMerged(InputArchive archive) {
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
