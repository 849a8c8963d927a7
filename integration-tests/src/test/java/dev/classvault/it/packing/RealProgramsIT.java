package dev.classvault.it.packing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Programs from Maven Central give the same output, files and exit code, plain and protected. */
class RealProgramsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();

  /** How a run ended, and the files that it left in its working folder. */
  private record Run(Outcome outcome, Map<String, String> files) {}

  private static Run run(Command command, Map<String, String> given, String... arguments)
      throws IOException {
    Path folder = VAULT.newFolder();
    for (Map.Entry<String, String> file : given.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Outcome outcome = command.directory(folder).args(arguments).run();
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    String here = folder.toString();
    return new Run(
        new Outcome(
            outcome.exitCode(),
            outcome.stdout().replace(here, ""),
            outcome.stderr().replace(here, "")),
        files);
  }

  private static Run runBothWays(String artifact, Map<String, String> given, String... arguments)
      throws IOException {
    Path jar = Programs.fetched(artifact);
    Run plain = run(Programs.plain(VAULT, jar), given, arguments);
    assertThat(run(VAULT.app(artifact).pack(jar).script(), given, arguments)).isEqualTo(plain);
    return plain;
  }

  @Test
  void h2ShellRunsSql() throws IOException {
    Path jar = Programs.fetched("h2");
    String[] arguments = {
      "-url",
      "jdbc:h2:mem:",
      "-sql",
      "create table t(n int); insert into t select x from system_range(1, 100); select sum(n) total from t"
    };

    String plain =
        VAULT.java("-cp", jar.toString(), "org.h2.tools.Shell").args(arguments).run().success();
    String protectedRun =
        VAULT
            .app("h2")
            .main("org.h2.tools.Shell")
            .pack(jar)
            .script()
            .args(arguments)
            .run()
            .success();

    assertThat(protectedRun.replaceAll("\\d+ ms", ""))
        .contains("5050")
        .isEqualTo(plain.replaceAll("\\d+ ms", ""));
  }

  @Test
  void rhinoRunsAScriptAndItsExitCodeComesBack() throws IOException {
    Run run =
        runBothWays(
            "rhino",
            Map.of(),
            "-e",
            "print([1, 2, 3].map(function(n) { return n * n }), new java.util.TreeSet(['b', 'a'])); quit(7)");

    assertThat(run.outcome()).isEqualTo(new Outcome(7, "1,4,9 [a, b]\n", ""));
  }

  @Test
  void groovyCompilesAndRunsAScript() throws IOException {
    String script =
        "@groovy.transform.Canonical class Point { int x, y }\nprintln((1..2).collect { new Point(it, it * it) })";

    Run run = runBothWays("groovy", Map.of("points.groovy", script), "points.groovy");

    assertThat(run.outcome().success()).isEqualTo("[Point(1, 1), Point(2, 4)]\n");
  }

  @Test
  void signedEcjCompilesOneFileAndReportsAnError() throws IOException {
    Map<String, String> sources =
        Map.of(
            "Good.java",
            "record Good(java.util.List<String> names) {}",
            "Bad.java",
            "class Bad { int n = \"\"; }");

    Run run =
        runBothWays("ecj", sources, "-17", "-proc:none", "-d", "out", "Good.java", "Bad.java");

    assertThat(run.outcome().exitCode()).isNotZero();
    assertThat(run.outcome().stderr()).contains("Type mismatch");
    assertThat(run.files()).containsKey("out/Good.class");
  }

  @Test
  void openapiGeneratorWritesAClientFromItsTemplates() throws IOException {
    String api =
        """
        openapi: 3.0.0
        info: {title: Pets, version: '1'}
        paths:
          /pets:
            get:
              operationId: listPets
              responses:
                '200': {description: All pets}
        """;

    Run run =
        runBothWays(
            "openapi-generator-cli",
            Map.of("api.yaml", api),
            "generate",
            "-i",
            "api.yaml",
            "-g",
            "go",
            "-o",
            "out");

    assertThat(run.outcome().exitCode()).isZero();
    assertThat(run.files().get("out/api_default.go")).contains("ListPets");
  }
}
