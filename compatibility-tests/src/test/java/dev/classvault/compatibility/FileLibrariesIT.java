package dev.classvault.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Libraries that open the class path as files. */
class FileLibrariesIT {
  private static final Map<String, String> FINDS =
      Map.of(
          "okio", "[/texts/a.txt, /texts/b.txt] a",
          "hutool", "[a.txt, b.txt] true",
          "drools", "1",
          "tomcat", "about, found by a scan");
  private static final String VERTX = "a page, a note, classes on disk: ";

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @Test
  void inThePlainJarTheyFindTheirFilesAndVertxCopiesClasses() throws IOException {
    assertFinds(Machine.fresh(vault), Program.FILES.plain(vault), VERTX + true);
  }

  @ParameterizedTest
  @EnumSource
  void theyFindTheSameProtectedAndNoClassReachesTheDisk(Program.Extent extent) throws IOException {
    PackedApp app = Program.FILES.pack(vault, extent);
    Machine machine = Machine.fresh(vault);

    assertFinds(machine, app.script(), VERTX + false);

    try (var watch =
        new LeakWatch(machine.temp(), List.of("found by a scan", "always fires once"))) {
      for (Path folder : List.of(machine.home(), app.cache(), app.launcher().folder())) {
        assertThat(watch.inFolder(folder)).isEmpty();
      }
    }
  }

  private static void assertFinds(Machine machine, Command command, String vertx)
      throws IOException {
    Map<String, String> expected = new HashMap<>(FINDS);
    expected.put("vertx", vertx);
    assertThat(Checks.run(machine.hosting(command), expected.keySet())).isEqualTo(expected);
  }

  @Test
  void jythonImportsFromItsOwnJar() throws IOException {
    Command jython =
        Machine.fresh(vault)
            .hosting(Program.JYTHON.pack(vault, Program.Extent.EVERYTHING).script());

    assertThat(jython.args("-c", "import json; print(json.dumps([6 * 7]))").run().success())
        .isEqualToIgnoringNewLines("[42]");
  }
}
