package dev.classvault.it.structure;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.library.cycle_detection.Cycle;
import com.tngtech.archunit.library.cycle_detection.CycleDetector;
import com.tngtech.archunit.library.cycle_detection.Edge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The main source has no package cycles, and no two top-level types with one simple name. */
class PackagesIT {
  /** One package refers to another. */
  private record Use(String getOrigin, String getTarget) implements Edge<String> {}

  static final List<String> MODULES =
      List.of(
          "common",
          "codegen",
          "proto",
          "store",
          "server",
          "crypto-tool",
          "client-loader",
          "cli",
          "maven-plugin",
          "test-support",
          "benchmarks");

  private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");

  /** Finds the package of an import, and of a fully qualified name in code, but not in a string. */
  private static final Pattern REFERENCE =
      Pattern.compile("(?<![\"\\w.=])(dev\\.classvault(?:\\.[a-z]\\w*)+)\\.[A-Z]");

  private static List<Path> sourcesOf(String module) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main"))) {
      return files.filter(file -> file.getFileName().toString().matches("\\w+\\.java")).toList();
    }
  }

  @ParameterizedTest
  @FieldSource("MODULES")
  void moduleHasNoPackageCycle(String module) throws IOException {
    Set<String> packages = new HashSet<>();
    Set<Use> uses = new HashSet<>();
    for (Path file : sourcesOf(module)) {
      String source = Files.readString(file);
      String user = PACKAGE.matcher(source).results().findFirst().orElseThrow().group(1);
      packages.add(user);
      REFERENCE.matcher(source).results().forEach(used -> uses.add(new Use(user, used.group(1))));
    }
    assertThat(packages).isNotEmpty();
    uses.removeIf(
        use -> use.getOrigin().equals(use.getTarget()) || !packages.contains(use.getTarget()));
    assertThat(CycleDetector.detectCycles(packages, uses).stream().map(Cycle::getEdges)).isEmpty();
  }

  @Test
  void simpleNameOccursOnce() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : MODULES) {
      sources.addAll(sourcesOf(module));
    }
    assertThat(sources).hasSizeGreaterThan(200);
    Map<Path, List<Path>> byName = sources.stream().collect(groupingBy(Path::getFileName));
    assertThat(byName.values()).filteredOn(files -> files.size() > 1).isEmpty();
  }
}
