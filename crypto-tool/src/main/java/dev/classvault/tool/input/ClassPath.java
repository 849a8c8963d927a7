package dev.classvault.tool.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.proto.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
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
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Flattens inputs into archives: each once, and those of a {@code Class-Path} right after their
 * jar.
 */
final class ClassPath {
  private static final String INSTEAD = "If the application needs it, give it as a further input.";

  private final ArchiveReader reader;
  private final List<String> warnings;
  private final List<Archive> archives = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();

  /** For each jar's name, what its {@code Class-Path} lists and Java would skip. */
  private final Map<String, List<String>> missing = new LinkedHashMap<>();

  ClassPath(ArchiveReader reader, List<String> warnings) {
    this.reader = reader;
    this.warnings = warnings;
  }

  /** Opens an input that the user named, without adding it. */
  Archive open(Path input) throws IOException {
    if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
      throw Failure.badData(
          "there is no jar or folder at " + input + ".",
          "Check the path, or build the application first.");
    }
    return reader.open(input);
  }

  void add(Path input) throws IOException {
    if (!Files.exists(input) || !seen.contains(input.toRealPath())) {
      add(input, open(input));
    }
  }

  /** Adds an archive that stands for the file or folder at {@code path}. */
  void add(Path path, Archive archive) throws IOException {
    seen.add(path.toRealPath());
    if (Files.isDirectory(path)) {
      addFolder(path, archive);
      return;
    }
    archives.add(archive);
    Deque<Link> links = new ArrayDeque<>();
    push(links, path.toRealPath(), archive);
    while (!links.isEmpty()) {
      follow(links.pop(), links);
    }
  }

  /** Adds an archive whose {@code Class-Path} is not followed. */
  void addNested(Archive archive) {
    archives.add(archive);
  }

  /** A folder of nothing but jars stands for those jars. */
  private void addFolder(Path path, Archive folder) throws IOException {
    List<String> jars =
        folder.entries().keySet().stream().filter(n -> isJarName(n) && !n.contains("/")).toList();
    if (!jars.isEmpty() && jars.size() == folder.entries().size()) {
      for (String jar : jars) {
        add(path.resolve(jar));
      }
      return;
    }
    if (!jars.isEmpty() && folder.stream().noneMatch(Entry::isClass)) {
      warnings.add(
          "the folder %s holds more than jars, so its jars are packed as resources, off the class path. If they are libraries, give each as an input."
              .formatted(path));
    }
    archives.add(asFolder(folder));
  }

  /** Java reads no manifest from a folder on the class path. */
  private static Archive asFolder(Archive folder) {
    return new Archive(folder.name(), folder.entries(), new Manifest(), folder.size(), null);
  }

  private record Link(Path jar, String jarName, String text) {}

  private static void push(Deque<Link> links, Path jar, Archive archive) {
    List<String> listed = archive.attributeList("Class-Path");
    for (int i = listed.size() - 1; i >= 0; i--) {
      links.push(new Link(jar, archive.name(), listed.get(i)));
    }
  }

  private void follow(Link link, Deque<Link> links) throws IOException {
    Path path = resolve(link);
    if (path == null) {
      missing.computeIfAbsent(link.jarName(), name -> new ArrayList<>()).add(link.text());
    } else if (link.jar().toRealPath().startsWith(path.toRealPath()) && Files.isDirectory(path)) {
      // Such a folder is where the jar happens to lie, and may hold anything.
      warnings.add(
          "the Class-Path of %s lists \"%s\", a folder that holds the jar itself, which is not packed. If the application reads resources from it, put them in a folder of their own and give that as a further input."
              .formatted(link.jarName(), link.text()));
    } else if (seen.add(path.toRealPath())) {
      if (Files.isDirectory(path)) {
        archives.add(asFolder(reader.open(path)));
        return;
      }
      Archive archive = openUnlessOtherFile(path.toString(), () -> reader.open(path));
      if (archive != null) {
        archives.add(archive);
        push(links, path, archive);
      }
    }
  }

  /** Null unless the link is a local file, or a folder with its closing slash. */
  private static @Nullable Path resolve(Link link) {
    try {
      URL url = new URL(link.jar().toUri().toURL(), link.text());
      if (!url.getProtocol().equals("file") || !url.getHost().isEmpty()) {
        return null;
      }
      String file = URLDecoder.decode(url.getFile().replace("+", "%2B"), UTF_8);
      Path path = new File(file).toPath();
      return (file.endsWith("/") ? Files.isDirectory(path) : Files.isRegularFile(path))
          ? path
          : null;
    } catch (MalformedURLException | IllegalArgumentException e) {
      return null;
    }
  }

  interface Opening {
    Archive open() throws IOException;
  }

  /** Build tools list poms and native libraries among the jars, and Java skips those. */
  @Nullable Archive openUnlessOtherFile(String name, Opening opening) throws IOException {
    try {
      return opening.open();
    } catch (NotAJar e) {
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

  /**
   * The archives in order. Warns of what is missing, unless a jar of that name came another way.
   */
  List<Archive> finish() {
    Set<String> names = archives.stream().map(Archive::name).collect(Collectors.toSet());
    missing.forEach(
        (jar, texts) -> {
          texts.removeIf(text -> names.contains(text.substring(text.lastIndexOf('/') + 1)));
          if (!texts.isEmpty()) {
            warnings.add(
                "the Class-Path of %s lists %s, which Java would not find and is not packed. %s"
                    .formatted(jar, Phrases.some(texts), INSTEAD));
          }
        });
    return archives;
  }
}
