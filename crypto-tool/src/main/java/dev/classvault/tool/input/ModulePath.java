package dev.classvault.tool.input;

import static java.util.Objects.requireNonNull;

import dev.classvault.common.failure.Failure;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.lang.module.ResolvedModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The inputs as {@code java -p} reads them, with one archive for each module. */
final class ModulePath {
  /** One module. */
  record Found(Path source, InputArchive archive, ModuleDescriptor descriptor) {}

  private final Map<String, Found> modules = new LinkedHashMap<>();

  ModulePath(ArchiveReader reader, List<Path> inputs) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path input : inputs) {
      for (Path source : modulesIn(input)) {
        if (seen.add(source.toRealPath())) {
          InputArchive archive = reader.open(source);
          add(source, Files.isDirectory(source) ? archive.withoutManifest() : archive);
        }
      }
    }
  }

  private static List<Path> modulesIn(Path input) throws IOException {
    if (!Files.isDirectory(input) || isExploded(input)) {
      return List.of(input);
    }
    List<Path> sources =
        Directories.names(input).stream()
            .map(input::resolve)
            .filter(p -> isExploded(p) || (Files.isRegularFile(p) && p.toString().endsWith(".jar")))
            .toList();
    if (sources.isEmpty()) {
      throw Failure.badData(
          "the folder "
              + input
              + " is no module and holds none: it has no module-info.class and no jar.",
          "With --module, give jars, exploded modules, or folders of those.");
    }
    return sources;
  }

  private static boolean isExploded(Path path) {
    return Files.isRegularFile(path.resolve("module-info.class"));
  }

  private void add(Path source, InputArchive archive) {
    ModuleDescriptor descriptor;
    try {
      descriptor = ModuleFinder.of(source).findAll().iterator().next().descriptor();
    } catch (FindException e) {
      throw Failure.badData(
          "Java %d cannot read %s as a module (%s)."
              .formatted(
                  Runtime.version().feature(),
                  source,
                  (e.getCause() == null ? e : e.getCause()).getMessage()),
          "Run classvault on a Java on which `java -p` accepts it, or pack without --module.");
    }
    Found earlier = modules.putIfAbsent(descriptor.name(), new Found(source, archive, descriptor));
    if (earlier != null) {
      throw Failure.badData(
          "the module %s is in both %s and %s."
              .formatted(descriptor.name(), earlier.source(), source),
          "Leave one of them out.");
    }
  }

  /** In the order of the inputs. */
  List<Found> modules() {
    return List.copyOf(modules.values());
  }

  Found named(String name) {
    Found found = modules.get(name);
    if (found == null) {
      throw Failure.badData(
          "the module %s is in none of the inputs, which hold %s."
              .formatted(name, WarningText.abbreviate(modules.keySet())),
          "Check the name after --module, and give the module's jar or folder as an input.");
    }
    return found;
  }

  /**
   * Resolves the modules, and fails if a JVM with this main module could not build its boot layer.
   */
  void resolve(InputArchive main, List<String> added) {
    List<String> roots = new ArrayList<>();
    modules.forEach(
        (name, module) -> {
          if (module.archive().equals(main) || added.contains("ALL-MODULE-PATH")) {
            roots.add(name);
          }
        });
    added.stream().filter(modules::containsKey).forEach(roots::add);
    ModuleFinder finder =
        ModuleFinder.of(modules.values().stream().map(Found::source).toArray(Path[]::new));
    try {
      refuseSplitPackages(
          Configuration.empty().resolveAndBind(ModuleFinder.ofSystem(), finder, roots));
    } catch (FindException | ResolutionException e) {
      throw Failure.badData(
          "the modules do not resolve: " + requireNonNull(e.getMessage()) + ".",
          "Give as inputs all that `java -p` needs to run the application.");
    }
  }

  private static void refuseSplitPackages(Configuration configuration) {
    Map<String, String> owners = new HashMap<>();
    for (ResolvedModule module :
        configuration.modules().stream()
            .sorted(Comparator.comparing(ResolvedModule::name))
            .toList()) {
      for (String name : module.reference().descriptor().packages()) {
        String other = owners.put(name, module.name());
        if (other != null) {
          throw Failure.badData(
              "the package %s is in both the modules %s and %s."
                  .formatted(name, other, module.name()),
              "Keep it in one of them, as `java -p` demands, or pack without --module.");
        }
      }
    }
  }
}
