package dev.classvault.it.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports between the modules run one way, and take only what the architecture's page offers. */
class ImportsIT {
  /** A top-level type, and the word after "dev.classvault" in its package. */
  private record Import(String module, String type) {}

  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import (?:static )?dev\\.classvault\\.(\\w+)\\.[a-z.]*(\\w+)");
  private static final Map<String, String> PACKAGES =
      Map.of(
          "crypto-tool",
          "tool",
          "client-loader",
          "client",
          "maven-plugin",
          "maven",
          "test-support",
          "junit");
  private static final List<String> ABOVE_PROTO =
      List.of(
          "store", "server", "crypto-tool", "client-loader", "cli", "maven-plugin", "test-support");

  private static String packageOf(String folder) {
    return PACKAGES.getOrDefault(folder, folder);
  }

  private static Set<Import> importsOf(String folder) throws IOException {
    Set<Import> imports = new HashSet<>();
    try (Stream<Path> files = Files.walk(Path.of("..", folder, "src", "main", "java"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        IMPORT
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> imports.add(new Import(found.group(1), found.group(2))));
      }
    }
    return imports;
  }

  @ParameterizedTest
  @CsvSource({
    "common, common",
    "proto, proto common",
    "store, store proto common",
    "server, server store proto common",
    "crypto-tool, tool store proto common",
    "client-loader, client proto common",
    "cli, cli tool server store proto common",
    "maven-plugin, maven tool proto common",
    "test-support, junit tool server client store proto common"
  })
  void moduleImportsOnlyWhatLiesBelowIt(String folder, String allowed) throws IOException {
    assertThat(importsOf(folder).stream().map(Import::module))
        .isNotEmpty()
        .isSubsetOf(allowed.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"store", "server", "crypto-tool", "client-loader"})
  void othersImportExactlyWhatTheModuleOffers(String folder) throws IOException {
    Set<String> taken = new HashSet<>();
    for (String user : ABOVE_PROTO) {
      importsOf(user).stream()
          .filter(found -> !user.equals(folder) && found.module().equals(packageOf(folder)))
          .forEach(found -> taken.add(found.type()));
    }
    assertThat(taken).containsExactlyInAnyOrderElementsOf(offeredBy(folder));
  }

  private static List<String> offeredBy(String folder) throws IOException {
    String page = Files.readString(Path.of("..", "docs", "architecture.md"));
    String row =
        page.substring(page.indexOf("## What each module offers"))
            .lines()
            .filter(line -> line.startsWith("| `" + folder + "` |"))
            .findFirst()
            .orElseThrow();
    return Pattern.compile("`(\\w+)`")
        .matcher(row.split("\\|", -1)[2])
        .results()
        .map(name -> name.group(1))
        .toList();
  }
}
