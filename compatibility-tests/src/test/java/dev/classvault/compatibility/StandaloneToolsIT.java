package dev.classvault.compatibility;

import static dev.classvault.compatibility.Program.JUNIT_CONSOLE;
import static dev.classvault.compatibility.Program.WIREMOCK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.compatibility.Program.Extent;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StandaloneToolsIT {
  private static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();
  private static final String STUB =
      """
      {"request": {"url": "/tea"},
       "response": {"body": "{{upper request.path}}", "transformers": ["response-template"]}}
      """;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @Test
  void wireMockAnswersFromAStubAndServesItsOwnAssets() throws Exception {
    List<Reply> replies = askWireMock(WIREMOCK.pack(vault, Extent.EVERYTHING).script());

    assertThat(replies).extracting(Reply::status).containsExactly(200, 200);
    assertThat(replies.get(0).body()).isEqualTo("/TEA");
    assertThat(replies).isEqualTo(askWireMock(WIREMOCK.plain(vault)));
  }

  @Test
  void junitConsoleRunsTestsFromAFolder() throws IOException {
    String classPath = "--class-path=" + TEST_CLASSES;
    Command launcher = JUNIT_CONSOLE.pack(vault, Extent.EVERYTHING).script();

    assertThat(runSample(launcher, classPath))
        .isEqualTo(runSample(JUNIT_CONSOLE.plain(vault), classPath));
  }

  @Test
  void junitConsoleFindsTestsThatAreProtectedThemselves() throws IOException {
    Command launcher = vault.pack(JUNIT_CONSOLE.file(), TEST_CLASSES).script();

    assertThat(runSample(launcher)).anyMatch(line -> line.contains("passes()"));
  }

  private List<Reply> askWireMock(Command command) throws IOException, InterruptedException {
    command.args("--port=0", "--bind-address=127.0.0.1", "--disable-banner");
    try (var app = new WebApp(Machine.fresh(vault).hosting(command), "verbose:")) {
      assertThat(app.post("/__admin/mappings", "application/json", STUB).status()).isEqualTo(201);
      return List.of(app.get("/tea"), app.get("/__admin/swagger-ui/index.html"));
    }
  }

  /** The tree of results, once the totals and the exit code are checked. */
  private static List<String> runSample(Command console, String... options) throws IOException {
    Outcome outcome =
        console
            .args("execute", "--select-package=dev.classvault.compatibility.sample")
            .args("--include-classname=.*", "--details-theme=ascii", "--disable-ansi-colors")
            .args(options)
            .run();
    assertThat(outcome.stdout()).contains(" 1 tests successful", " 1 tests failed");
    assertThat(outcome.exitCode()).isEqualTo(1);
    return outcome.stdout().lines().filter(line -> line.contains("-- ")).toList();
  }
}
