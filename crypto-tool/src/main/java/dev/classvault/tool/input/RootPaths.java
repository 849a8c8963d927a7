package dev.classvault.tool.input;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Assigns each archive the slash-separated path at which the application sees it, relative to the
 * launcher's folder. Archives must be placed in class-path order.
 */
final class RootPaths {
  /** Why an archive has its path, in order of priority for archives that claim the same one. */
  private enum Reason {
    FIRST_OR_MAIN,
    LINKED,
    KEPT,
    MOVED
  }

  private record Claim(InputArchive archive, String path, Reason reason) {}

  private final Path firstInput;
  private final Path base;
  private final Predicate<InputArchive> holdsMain;
  private final List<Claim> claims = new ArrayList<>();
  private final Map<Path, InputArchive> bySource = new HashMap<>();
  private boolean mainPlaced;

  RootPaths(Path firstInput, Predicate<InputArchive> holdsMain) {
    this.firstInput = firstInput.toAbsolutePath().normalize();
    this.base = folderOf(firstInput);
    this.holdsMain = holdsMain;
  }

  private static Path folderOf(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    return Objects.requireNonNullElse(absolute.getParent(), absolute);
  }

  /**
   * Places an archive that was read from a jar or a folder, and returns its path.
   *
   * @param linked the path that a relative {@code Class-Path} element gives it, if any
   */
  String place(InputArchive archive, Path source, @Nullable String linked) throws IOException {
    bySource.put(source.toRealPath(), archive);
    boolean isFolder = Files.isDirectory(source);
    String name = archive.name() + (isFolder && !archive.name().endsWith(".jar") ? ".jar" : "");
    if (linked != null && !isFolder) {
      return claim(archive, name, linked, Reason.LINKED);
    }
    String folder = belowBase(folderOf(source));
    return folder == null
        ? claim(archive, name, name, Reason.MOVED)
        : claim(archive, name, normalise(folder + "/" + name), Reason.KEPT);
  }

  /**
   * The folder's path relative to the base, or null if it is outside. The content of the first
   * input counts as being directly in the base.
   */
  private @Nullable String belowBase(Path folder) throws IOException {
    if (folder.equals(firstInput)) {
      return "";
    }
    boolean asTyped = folder.startsWith(base);
    Path from = asTyped ? base : base.toRealPath();
    Path to = asTyped ? folder : folder.toRealPath();
    return to.startsWith(from)
        ? from.relativize(to).toString().replace(File.separatorChar, '/')
        : null;
  }

  void placeBootLibrary(InputArchive library) {
    claim(library, library.name(), "BOOT-INF/lib/" + library.name(), Reason.KEPT);
  }

  /** Call this after the outer archive is placed. */
  void placeBootClasses(InputArchive classes) {
    String name = claims.get(0).path().replaceFirst("(?<=.)\\.[^.]*$", "") + "-classes.jar";
    claim(classes, name, name, Reason.KEPT);
  }

  private String claim(InputArchive archive, String name, String path, Reason reason) {
    boolean isMain = !mainPlaced && holdsMain.test(archive);
    mainPlaced |= isMain;
    Claim claim =
        isMain || claims.isEmpty()
            ? new Claim(archive, name, Reason.FIRST_OR_MAIN)
            : new Claim(archive, path, reason);
    claims.add(claim);
    return claim.path();
  }

  /** The archive that was read from this real path, if any. */
  @Nullable InputArchive readFrom(Path realPath) {
    return bySource.get(realPath);
  }

  /** The final path of each archive. Paths that are equal ignoring case get a numeric suffix. */
  IdentityHashMap<InputArchive, String> finish() {
    IdentityHashMap<InputArchive, String> paths = new IdentityHashMap<>();
    Set<String> taken = new HashSet<>();
    List<Claim> clashing = new ArrayList<>();
    for (Claim claim : claims.stream().sorted(Comparator.comparing(Claim::reason)).toList()) {
      if (taken.add(lowerCase(claim.path()))) {
        paths.put(claim.archive(), claim.path());
      } else {
        clashing.add(claim);
      }
    }
    Map<String, Integer> counts = new HashMap<>();
    for (Claim claim : clashing) {
      String path;
      do {
        int number = counts.merge(lowerCase(claim.path()), 1, Integer::sum) + 1;
        path = claim.path().replaceFirst("(\\.[^./]*)?$", "-" + number + "$0");
      } while (!taken.add(lowerCase(path)));
      paths.put(claim.archive(), path);
    }
    return paths;
  }

  private static String lowerCase(String path) {
    return path.toLowerCase(Locale.ROOT);
  }

  /** Removes empty, "." and resolvable ".." segments. Returns "." if none is left. */
  static String normalise(String path) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.addLast(part);
      }
    }
    return parts.isEmpty() ? "." : String.join("/", parts);
  }
}
