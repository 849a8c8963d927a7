package dev.classvault.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.compatibility.Program.Extent;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class LeakIT {
  /** From a class, a migration and a template of the shop. */
  private static final List<String> SHOP_SECRETS =
      List.of("BULK_QUANTITY", "Assam second flush", "${shelf.category}");

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private Machine machine;

  @BeforeEach
  void makeMachine() throws IOException {
    machine = Machine.fresh(vault);
  }

  @ParameterizedTest
  @CsvSource({"SHOP_BOOT_3, EVERYTHING", "SHOP_BOOT_4, OWN_PACKAGE"})
  void theShopPutsNoProtectedTextOnDisk(Program program, Extent extent) throws Exception {
    assertServesWithoutLeak(program, program.pack(vault, extent), SHOP_SECRETS);
  }

  /** The second text is in the tag library's jar, which Tomcat reads by a URL of its own making. */
  @Test
  void compilingAJspPutsNoProtectedTextOnDisk() throws Exception {
    assertServesWithoutLeak(
        Program.PAGES_WAR,
        Program.PAGES_WAR.pack(vault, Extent.EVERYTHING),
        List.of("Mercury", "<tlib-version>"));
  }

  @Test
  void jettyPutsNoProtectedTextOnDisk() throws Exception {
    Program notes = Program.NOTES_BOOT_JETTY;

    assertServesWithoutLeak(notes, notes.pack(vault, Extent.EVERYTHING), List.of("jQuery v3.7.1"));
  }

  /** Helidon copies the static file that it serves, which is not searched for. */
  @Test
  void scannersPutNoClassOnDisk() throws IOException {
    PackedApp app = Program.LIBRARIES.pack(vault, Extent.OWN_PACKAGE);
    try (var watch = new LeakWatch(machine.temp(), List.of("libraries/found/Parcel"))) {
      Map<String, String> results =
          Checks.run(machine.hosting(app.script()), Checks.SCANS.keySet());

      assertThat(results).containsAllEntriesOf(Checks.SCANS);
      assertNothingLeft(watch, app);
    }
  }

  @Test
  void theSearchCatchesATempFileThatIsDeletedWhileOpen() throws IOException {
    String classes = Path.of("target/test-classes").toAbsolutePath().toString();
    String jar = Program.SHOP_BOOT_3.file().toString();

    try (var watch = new LeakWatch(machine.temp(), SHOP_SECRETS)) {
      Running leaking =
          machine.hosting(vault.java("-cp", classes, JarDownloader.class.getName(), jar)).start();
      leaking.awaitOutput("holding");

      assertThat(watch.inFolder(machine.home())).isEmpty();
      assertThat(watch.openIn(leaking.process())).singleElement().asString().contains("(deleted)");
      assertThat(watch.vanished()).singleElement().asString().contains("jar_cache");
    }
  }

  @Test
  void theSearchFindsEachSecretInThePlainJar() throws IOException {
    Path jar = Program.SHOP_BOOT_4.file();
    for (String secret : SHOP_SECRETS) {
      try (var watch = new LeakWatch(machine.temp(), List.of(secret))) {
        assertThat(watch.inFolder(jar)).as(secret).containsExactly(jar);
      }
    }
  }

  private void assertServesWithoutLeak(Program program, PackedApp app, List<String> secrets)
      throws IOException, InterruptedException {
    try (var watch = new LeakWatch(machine.temp(), secrets)) {
      try (WebApp web = WebApp.boot(machine.hosting(app.script()))) {
        Tour.of(program, web);
        assertThat(watch.openIn(web.running().process())).isEmpty();
        assertThat(watch.inFolder(machine.home())).isEmpty();
        assertThat(watch.vanished()).isEmpty();
      }
      assertNothingLeft(watch, app);
    }
  }

  private void assertNothingLeft(LeakWatch watch, PackedApp app) throws IOException {
    assertThat(watch.vanished()).isEmpty();
    for (Path folder :
        List.of(machine.home(), app.cache(), app.launcher().jar().getParent(), vault.store())) {
      assertThat(watch.inFolder(folder)).isEmpty();
    }
  }
}
