package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HealingIT extends Scenario {
  private static final Outcome CLEAN = new Outcome(0, Sample.output(1) + Sample.MARKER + "\n", "");

  private StoredRelease release;
  private Customer customer;

  @BeforeEach
  void sell() throws IOException {
    release = publish(1, List.of("acme"), List.of(), null);
    customer = customer();
  }

  private Command launch() {
    return customer.script().args("wait").stdin(Sample.LATE + "\n");
  }

  private void assertRunsOffline() throws Exception {
    vault.stopServer();
    assertThat(customer.readAll()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void eachDamagedFileInTurnIsReplacedByAGoodOne(Damage damage) throws Exception {
    customer.readAll();
    List<Path> files = files(customer.cache());
    assertThat(files.toString()).contains(".state", "objects", "tools.jar");

    for (Path file : files) {
      byte[] good = Files.readAllBytes(file);
      damage.applyTo(file);
      assertThat(customer.readAll()).as("%s", file).isEqualTo(1);
      // The blocks of a public jar are not read while that jar is intact.
      if (file.endsWith("tools.jar") || release.blocks().contains(stored(file))) {
        assertThat(file).hasBinaryContent(good);
      }
    }
    assertRunsOffline();
  }

  private Path stored(Path cached) throws IOException {
    return release.blocks().get(0).resolveSibling(cached.getFileName());
  }

  @Test
  void launchHealsACacheInWhichEveryFileIsDamaged() throws Exception {
    assertThat(launch().run()).isEqualTo(CLEAN);
    Path start = customer.appFolder().resolve("start");
    String options = Files.readString(start);
    assertThat(files(customer.cache())).anyMatch(file -> file.endsWith("order"));

    for (Path file : files(customer.cache())) {
      Damage.FLIPPED.applyTo(file);
    }

    assertThat(launch().run()).isEqualTo(CLEAN);
    assertThat(start).hasContent(options);
  }

  @ParameterizedTest
  @EnumSource
  @Tag("matrix")
  void launchHealsTheFilesThatOnlyALauncherKeeps(Damage damage) throws Exception {
    Command launch = launch().withoutEnv("CLASSVAULT_BACKGROUND");
    assertThat(launch.run()).isEqualTo(CLEAN);
    awaitDetached(customer);

    for (String ending : List.of("/start", "/order", ".jsa", ".note")) {
      damage.applyTo(onlyFile(ending));
      assertThat(launch.run()).as(ending).isEqualTo(CLEAN);
      awaitDetached(customer);
      assertThat(Files.readString(onlyFile("/start"))).as(ending).contains(".jsa");
    }

    // This option makes the JVM refuse to start on an archive that it cannot use.
    assertThat(launch().jvmOptions("-Xshare:on").run()).isEqualTo(CLEAN);
  }

  private Path onlyFile(String ending) throws IOException {
    List<Path> found =
        files(customer.cache()).stream().filter(file -> file.toString().endsWith(ending)).toList();
    assertThat(found).as(ending).hasSize(1);
    return found.get(0);
  }

  @Test
  void damagedStateNeverServesInAnOutage() throws Exception {
    customer.readAll();
    vault.stopServer();
    Damage.FLIPPED.applyTo(onlyFile(".state"));

    assertRefused(customer::readAll, 69, "cannot reach");
  }

  @Test
  @Tag("matrix")
  void damagedBlockInAnOutageIsNamedAsSuch() throws Exception {
    customer.readAll();
    vault.stopServer();
    Damage.FLIPPED.applyTo(customer.cached(release.blockOf(Sample.MAIN)));

    assertStopped(customer.script().run(), 65, "in the cache was altered");
  }

  @Test
  void eightFirstLaunchesAtOnceAllRunAndLeaveAWholeCache() throws Exception {
    List<Running> launches = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      launches.add(launch().start());
    }
    for (Running running : launches) {
      assertThat(running.await()).isEqualTo(CLEAN);
    }

    assertThat(customer.readAll()).isEqualTo(1);
    assertRunsOffline();
  }

  @Test
  @Tag("matrix")
  void launchKilledAfterAnyNumberOfWritesLeavesACacheThatTheNextCanUse() throws Exception {
    launch().run().success();
    int all = files(customer.cache()).size();

    for (int written = 1; written < all; written += 2) {
      customer = customer.cold();
      try (Running running = launch().start()) {
        int wanted = written;
        await("files", () -> count(customer.cache().toFile()) >= wanted);
        assertThat(running.process().isAlive()).isTrue();
      }
      assertThat(launch().run()).as("killed at %d files", written).isEqualTo(CLEAN);
    }
  }

  /** Unlike a walk, it bears files that vanish meanwhile. */
  private static int count(File file) {
    File[] children = file.listFiles();
    return children == null ? 1 : Arrays.stream(children).mapToInt(HealingIT::count).sum();
  }
}
