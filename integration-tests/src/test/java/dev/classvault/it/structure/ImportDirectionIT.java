package dev.classvault.it.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports between the modules run one way. */
class ImportDirectionIT {
  private static final Pattern REFERENCE =
      Pattern.compile("^import (?:static )?dev\\.classvault\\.(\\w+)\\.", Pattern.MULTILINE);

  @ParameterizedTest
  @CsvSource({
    "proto, proto",
    "store, store proto",
    "server, server store proto",
    "crypto-tool, tool store proto",
    "client-loader, client proto",
    "cli, cli tool server store proto",
    "maven-plugin, maven tool proto",
    "test-support, junit tool server client store proto"
  })
  void moduleImportsOnlyWhatLiesBelowIt(String module, String allowed) throws IOException {
    Set<String> imported = new HashSet<>();
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        REFERENCE
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> imported.add(found.group(1)));
      }
    }
    assertThat(imported).isNotEmpty().isSubsetOf(allowed.split(" ", -1));
  }
}
