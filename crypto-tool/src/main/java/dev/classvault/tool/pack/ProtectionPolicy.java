package dev.classvault.tool.pack;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.InputApplication;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Decides which archives are public. By default, none is. */
final class ProtectionPolicy {
  private final InputApplication application;

  /** The protected packages as entry-name prefixes, such as {@code com/example/}. */
  private final List<String> folders;

  /**
   * Own jars are matched by size, since a nested copy may be renamed. A false match is harmless:
   * that library is protected too.
   */
  private final Set<Long> ownJarSizes = new HashSet<>();

  private final Set<InputArchive> named = Collections.newSetFromMap(new IdentityHashMap<>());

  ProtectionPolicy(InputApplication application, PackRequest request) throws IOException {
    this.application = application;
    this.folders = request.protect().stream().map(this::checkedFolder).toList();
    for (Path jar : request.ownJars()) {
      ownJarSizes.add(Files.size(jar));
    }
    for (String typed : request.publicJars()) {
      named.add(checkedLibrary(typed));
    }
  }

  private String checkedFolder(String typed) {
    String name = typed.strip().replace('/', '.').replaceFirst("\\.\\*{0,2}$", "");
    boolean matches =
        application.classPath().stream()
            .flatMap(InputArchive::stream)
            .anyMatch(entry -> entry.isClass() && entry.className().startsWith(name + "."));
    if (!matches) {
      throw Failure.usage(
          "--protect " + typed + " matches no class in the inputs.",
          "Give a package, such as com.example, which also covers those below it; repeat the option for several.");
    }
    return name.replace('.', '/') + "/";
  }

  private InputArchive checkedLibrary(String typed) throws IOException {
    InputArchive archive = find(typed.strip());
    if (application.isOwn(archive)) {
      throw refused(
          typed,
          "is the application itself, whose code would lie in every cache as a plain jar",
          "Move what must be a real file into a library, and give the application's jar first.");
    }
    if (archive.jar() == null) {
      throw refused(typed, "is a folder", "Make a jar of it, or ship it beside the launcher.");
    }
    if (application.locatesWar(archive)) {
      throw refused(
          typed,
          "tells the server where the WAR is, and must stay protected",
          "Leave the option out.");
    }
    if (archive.stream().anyMatch(this::isProtectedClass)) {
      throw refused(
          typed,
          "holds classes of a package that --protect names",
          "Leave out one of the two options, or name a narrower package.");
    }
    return archive;
  }

  /** Finds a root by its source file, or else by its name or its path in the release. */
  private InputArchive find(String typed) throws IOException {
    List<InputArchive> matches =
        application.classPath().stream()
            .filter(root -> root.name().equals(typed) || application.pathOf(root).equals(typed))
            .toList();
    InputArchive atPath = typed.isEmpty() ? null : application.readFrom(Path.of(typed));
    if (atPath != null) {
      return atPath;
    }
    if (matches.size() == 1) {
      return matches.get(0);
    }
    throw matches.isEmpty()
        ? refused(
            typed,
            "matches no jar in the inputs",
            "Give the path of an input, or the file name of a library, such as driver-1.2.jar.")
        : refused(
            typed, "matches " + matches.size() + " jars", "Give the path of the one you mean.");
  }

  private static Failure refused(String typed, String problem, String remedy) {
    return Failure.usage("--public " + typed + " " + problem + ".", remedy);
  }

  /**
   * A jar without classes stays protected unless it is named, since no package shows whose it is.
   */
  boolean isPublic(InputArchive archive) {
    return named.contains(archive)
        || (leavesLibrariesPublic()
            && isLibrary(archive)
            && archive.stream().anyMatch(ArchiveEntry::isCode));
  }

  /** Whether it is protected, although a launcher of format 1 expects it to be a real file. */
  boolean needsFormat2(InputArchive archive) {
    return (leavesLibrariesPublic() || application.requiresUnpack(archive))
        && isLibrary(archive)
        && !isPublic(archive);
  }

  private boolean leavesLibrariesPublic() {
    return !folders.isEmpty() || !ownJarSizes.isEmpty();
  }

  private boolean isLibrary(InputArchive archive) {
    return !ownJarSizes.contains(archive.size())
        && archive.jar() != null
        && !application.isOwn(archive)
        && !application.locatesWar(archive)
        && archive.stream().noneMatch(this::isProtectedClass);
  }

  /** Also matches under another folder, as in multi-release, nested and shaded layouts. */
  private boolean isProtectedClass(ArchiveEntry entry) {
    String name = entry.name();
    return entry.isClass()
        && folders.stream()
            .anyMatch(folder -> name.startsWith(folder) || name.contains("/" + folder));
  }

  /** The protected packages, as entry-name prefixes. */
  List<String> folders() {
    return folders;
  }
}
