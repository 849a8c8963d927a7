package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class UnwritableIT extends Scenario {
  /** No file can grow past 512 bytes. */
  private static final String[] FULL_DISK = {"sh", "-c", "ulimit -f 1; exec \"$0\" \"$@\""};

  @Test
  void fetchedCacheRunsOfflineOnceItIsReadOnly() throws Exception {
    publish(1, List.of("acme"), List.of(), null);
    Customer customer = customer();
    assertThat(customer.fetch().run().success()).isEmpty();
    vault.stopServer();
    List<Path> before = files(customer.cache());

    Outcome outcome =
        customer.script(readOnly(customer.cache())).args("wait").stdin(Sample.LATE + "\n").run();

    assertThat(outcome).isEqualTo(new Outcome(0, Sample.output(1) + Sample.MARKER + "\n", ""));
    assertThat(files(customer.cache())).isEqualTo(before);
  }

  @Test
  @Tag("matrix")
  void readOnlyCacheGivesWayToANewerReleaseThatNeedsASecondJvm() throws Exception {
    publish(1);
    Customer customer = customer();
    customer.readAll();
    publish(2, List.of(), List.of("-Dcolour=red"), null);

    assertThat(customer.script(readOnly(customer.cache())).run().success())
        .isEqualTo(Sample.output(2));
  }

  @Test
  void bundleRunsFromAReadOnlyPlaceWithAReadOnlyHomeAndNoServer() throws Exception {
    publish(1, List.of("acme"), List.of(), null);
    Customer bundle = customer().bundled();
    vault.stopServer();
    Path home = vault.newFolder();

    Outcome outcome =
        bundle
            .script(readOnly(bundle.launcher().folder(), home))
            .env("CLASSVAULT_CACHE", "")
            .env("XDG_CACHE_HOME", "")
            .env("HOME", home.toString())
            .run();

    assertThat(outcome).isEqualTo(new Outcome(0, Sample.output(1), ""));
  }

  @Test
  void releaseRunsFromMemoryWhereTheCacheCannotBeAFolder() throws Exception {
    publish(1, List.of("acme"), List.of(), null);
    Customer customer = customer();

    assertThat(customer.withCache(customer.launcher().jar().resolve("cache")).readAll())
        .isEqualTo(1);
  }

  @Test
  void launchRunsOnAFullDiskButFetchingSaysThatItCannotKeepTheRelease() throws Exception {
    StoredRelease release = publish(1);
    Customer customer = customer();

    assertThat(customer.script(FULL_DISK).args("wait").stdin(Sample.LATE + "\n").run().success())
        .contains(Sample.MARKER);
    assertThat(customer.cached(release.blockOf(Sample.LATE))).doesNotExist();
    assertStopped(customer.fetch(FULL_DISK).run(), 78, "cannot write to the cache");

    assertThat(customer.readAll()).isEqualTo(1);
    assertThat(customer.holds(release)).isTrue();
  }

  @Test
  @Tag("matrix")
  void fetchingFailsIfTheDiskFillsUpOnTheWay() throws Exception {
    publish(1);

    assertStopped(
        customer().fetch("sh", "-c", "ulimit -f 64; exec \"$0\"").run(), 78, "cannot write");
  }

  @Test
  @Tag("matrix")
  void refusalOnAFullDiskStillStopsTheCache() throws Exception {
    publish(1);
    Customer customer = customer();
    customer.readAll();
    vault.publisher().revoke(customer.id());

    assertStopped(customer.script(FULL_DISK).run(), 77, "revoked");
    vault.stopServer();
    assertRefused(customer::readAll, 69, "cannot reach");
  }
}
