package dev.classvault.tool.pack;

import dev.classvault.tool.input.InputApplication;
import dev.classvault.tool.input.InputArchive;
import dev.classvault.tool.input.WarningText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Warns of packed content that will be readable on the customer's disk, or needs a real file: once
 * for each kind.
 */
final class ExposureWarnings {
  private ExposureWarnings() {}

  /** Call this after {@link RootPacker#check} has finished for all roots. */
  static List<String> find(
      InputApplication application, List<RootPacker> roots, boolean allowAgents) {
    List<String> warnings = new ArrayList<>();
    warn(
        warnings,
        roots.stream()
            .filter(root -> allowAgents && !root.isPublic() && !application.isOwn(root.archive()))
            .map(RootPacker::archive)
            .filter(
                archive -> archive.manifest().getMainAttributes().getValue("Agent-Class") != null)
            .map(InputArchive::name),
        "is an agent, which the JVM can attach only from a real file. If the application attaches it, name it with --public.");
    warn(
        warnings,
        roots.stream()
            .filter(root -> !root.scan().fontReaders().isEmpty())
            .map(root -> root.scan().fontReaders().first() + " in " + root.archive().name()),
        "creates fonts, and Java copies a font that it reads from a stream to a temporary file. Do not count on fonts staying secret.");
    warn(
        warnings,
        protectedWith(roots, "", ".so", ".dll", ".dylib", ".jnilib"),
        "holds native libraries, which are written to disk when they are loaded. Do not count on them staying secret.");
    warn(
        warnings,
        protectedWith(roots, "META-INF/resources/", ".jsp", ".jspx"),
        "holds JSPs, which the server compiles into files on disk. Precompile those that must stay secret.");
    InputArchive web = application.webContent();
    if (web != null && web.size() > 0) {
      warnings.add(
          "the web content of "
              + web.name()
              + " (pages, JSPs and WEB-INF, without classes and libraries) is public, since the server reads it from a real file. Move what must stay secret onto the class path.");
    }
    return warnings;
  }

  private static Stream<String> protectedWith(
      List<RootPacker> roots, String folder, String... endings) {
    return roots.stream()
        .filter(root -> !root.isPublic() && holds(root.archive(), folder, endings))
        .map(root -> root.archive().name());
  }

  private static boolean holds(InputArchive archive, String folder, String... endings) {
    for (String name : archive.entries().keySet()) {
      for (String ending : endings) {
        if (name.endsWith(ending) && name.startsWith(folder)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void warn(List<String> warnings, Stream<String> found, String predicate) {
    List<String> places = found.toList();
    if (!places.isEmpty()) {
      warnings.add(
          (places.size() > 1 ? "each of " : "") + WarningText.abbreviate(places) + " " + predicate);
    }
  }
}
