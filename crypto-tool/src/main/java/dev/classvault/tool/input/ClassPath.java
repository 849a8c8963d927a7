package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds the class path from the inputs. Each archive appears once, and the targets of a manifest's
 * {@code Class-Path} directly follow their jar.
 */
final class ClassPath {
  private final ArchiveReader reader;
  private final RootPaths paths;
  private final CustomerClassPath customers;
  private final List<String> warnings;
  private final List<InputArchive> archives = new ArrayList<>();
  private final Set<Path> inputs = new HashSet<>();
  private final Set<Path> seen = new HashSet<>();

  /** The {@code Class-Path} elements that do not exist and that the customer does not supply. */
  private final List<ClassPathReference> missing = new ArrayList<>();

  ClassPath(ArchiveReader reader, ApplicationSpec spec, RootPaths paths, List<String> warnings)
      throws IOException {
    this.reader = reader;
    this.paths = paths;
    this.customers = spec.customerClassPath();
    this.warnings = warnings;
    for (Path input : spec.inputs()) {
      inputs.add(input.toRealPath());
    }
  }

  void add(Path input) throws IOException {
    if (!seen.contains(input.toRealPath())) {
      add(input, reader.open(input));
    }
  }

  /** Adds an archive that was read from the file or folder at {@code path}. */
  void add(Path path, InputArchive archive) throws IOException {
    seen.add(path.toRealPath());
    if (Files.isDirectory(path)) {
      addFolder(path, archive);
      return;
    }
    archives.add(archive);
    Deque<ClassPathReference> links = new ArrayDeque<>();
    push(links, path.toRealPath(), archive, paths.place(archive, path, null));
    while (!links.isEmpty()) {
      follow(links.pop(), links);
    }
  }

  void addBootClasses(InputArchive classes) {
    archives.add(classes);
    paths.placeBootClasses(classes);
  }

  /** Adds a nested library. Its {@code Class-Path} is not followed. */
  void addBootLibrary(InputArchive library) {
    archives.add(library);
    paths.placeBootLibrary(library);
  }

  /** Adds a folder or, if it contains only jars and hidden files, each of those jars. */
  private void addFolder(Path path, InputArchive folder) throws IOException {
    Map<Boolean, List<String>> byKind =
        folder.entries().keySet().stream()
            .filter(name -> !name.startsWith("."))
            .collect(Collectors.partitioningBy(name -> isJarName(name) && !name.contains("/")));
    List<String> jars = byKind.getOrDefault(true, List.of());
    List<String> others = byKind.getOrDefault(false, List.of());
    if (!jars.isEmpty() && others.isEmpty()) {
      for (String jar : jars) {
        add(path.resolve(jar));
      }
      return;
    }
    if (!jars.isEmpty() && folder.stream().noneMatch(ArchiveEntry::isClass)) {
      throw Failure.usage(
          "the folder %s holds jars and also %s, so the jars may be libraries or resources."
              .formatted(path, WarningText.abbreviate(others)),
          "Give each library as an input, as in %s/*.jar, or make a jar of the folder to pack it as resources."
              .formatted(path));
    }
    InputArchive archive = folder.withoutManifest();
    archives.add(archive);
    paths.place(archive, path, null);
  }

  private static void push(
      Deque<ClassPathReference> links, Path jar, InputArchive archive, String place) {
    List<String> listed = archive.attributeList("Class-Path");
    for (int i = listed.size() - 1; i >= 0; i--) {
      links.push(ClassPathReference.parse(archive, jar, place, listed.get(i)));
    }
  }

  private void follow(ClassPathReference link, Deque<ClassPathReference> links) throws IOException {
    Path file = link.file();
    String place = link.place();
    boolean exists =
        file != null && (link.isFolder() ? Files.isDirectory(file) : Files.isRegularFile(file));
    boolean isInput = file != null && exists && inputs.contains(file.toRealPath());
    if (!isInput && place != null && customers.names(place)) {
      // Packing the publisher's copy would shadow the customer's.
      return;
    }
    if (file == null || !exists) {
      if (link.isFolder() || place == null || !customers.coversJar(place)) {
        missing.add(link);
      }
    } else if (link.isFolder()) {
      followFolder(link, file, isInput);
    } else if (seen.add(file.toRealPath())) {
      InputArchive archive = openIfJar(file.toString(), () -> reader.open(file));
      if (archive != null) {
        archives.add(archive);
        push(links, file, archive, paths.place(archive, file, place));
      }
    }
  }

  private void followFolder(ClassPathReference link, Path folder, boolean isInput)
      throws IOException {
    if (isInput) {
      add(folder);
    } else if (link.text().matches("(\\.\\.?/)*(\\.\\.?/?)")) {
      // Build tools add "." by default, and it only names the folder in which the jar happens to
      // be.
      warnings.add(
          "the Class-Path of %s lists \"%s\", a folder that holds the jar itself, which is neither packed nor searched. If the application reads resources from it, give a folder with yours as a further input, or --class-path %s for the customer's."
              .formatted(link.owner().name(), link.text(), link.place()));
    } else {
      throw ambiguous(link);
    }
  }

  private static Failure ambiguous(ClassPathReference link) {
    return Failure.usage(
        "the Class-Path of %s lists the folder %s, which may be yours or the customer's."
            .formatted(link.owner().name(), link.text()),
        link.place() == null
            ? "Give it as a further input to pack your files, or make the link relative and give it as --class-path to read the customer's."
            : "Give it as a further input to pack your files, or as --class-path %s/ to read the customer's."
                .formatted(link.place()));
  }

  interface ArchiveOpener {
    InputArchive open() throws IOException;
  }

  /**
   * Returns null, with a warning, for a file that is not a jar and is not named like one. Build
   * tools list poms and native libraries on class paths, and Java skips them.
   */
  @Nullable InputArchive openIfJar(String name, ArchiveOpener opener) throws IOException {
    try {
      return opener.open();
    } catch (NotAJarException e) {
      if (isJarName(name)) {
        throw e;
      }
      warnings.add(
          name
              + " is on the class path but is not a jar, so it is not packed. If the application needs it, ship it beside the launcher.");
      return null;
    }
  }

  private static boolean isJarName(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  /** The archives, in class-path order. */
  List<InputArchive> archives() {
    return archives;
  }

  /**
   * Warns of {@code Class-Path} elements that do not exist, unless a root has the same file name. A
   * missing folder that the application's own jar lists is an error, since the customer is probably
   * meant to supply it.
   */
  void reportMissing(Predicate<InputArchive> isOwn) {
    Set<String> names = archives.stream().map(InputArchive::name).collect(Collectors.toSet());
    Map<String, List<String>> texts = new LinkedHashMap<>();
    for (ClassPathReference link : missing) {
      if (names.contains(link.name())) {
        continue;
      }
      if (link.isFolder() && link.place() != null && isOwn.test(link.owner())) {
        throw ambiguous(link);
      }
      texts.computeIfAbsent(link.owner().name(), name -> new ArrayList<>()).add(link.text());
    }
    texts.forEach(
        (jar, listed) ->
            warnings.add(
                "the Class-Path of %s lists %s, which Java would not find and is not packed. If the application needs it, give it as a further input, or as --class-path if the customer supplies it."
                    .formatted(jar, WarningText.abbreviate(listed))));
  }
}
