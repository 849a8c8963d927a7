package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UpdateIT extends Scenario {
  @Test
  void lastCompleteReleaseIsTheFallbackUntilTheNewOneIsComplete() throws Exception {
    publish(1);
    Front front = front();
    Customer customer = customer(terms(front.url()));
    assertThat(customer.readAll()).isEqualTo(1);

    for (int version = 2; version <= 3; version++) {
      Path late = publish(version).blockOf(Sample.LATE);
      front.inject(Fault.SILENT.when(exchange -> exchange.isBatch() && exchange.wants(late)));
      assertThat(customer.script().run().success()).isEqualTo(Sample.output(version));
      front.inject(Fault.DROPPED);
      assertThat(customer.readAll()).isEqualTo(1);
    }

    front.inject(Fault.NONE);
    assertThat(customer.readAll()).isEqualTo(3);
    front.inject(Fault.DROPPED);
    assertThat(customer.readAll()).isEqualTo(3);
  }

  @Test
  void runningProgramOutlivesTheRevocationThatStopsTheNextLaunch() throws Exception {
    publish(1);
    Customer customer = customer();
    customer.readAll();
    Running running = customer.script().args("wait").start().awaitOutput("version 1");

    vault.publisher().revoke(customer.id());
    assertRefused(customer::readAll, 77, "revoked");
    vault.stopServer();

    assertThat(running.send(Sample.LATE + "\n").await().success()).contains(Sample.MARKER);
    assertRefused(customer::readAll, 77, "revoked");
  }

  @Test
  void cacheKeepsOnlyTheNewestReleaseAndThoseStillRunning() throws Exception {
    StoredRelease first = publish(1);
    Customer customer = customer();
    customer.readAll();
    Running running = customer.script().args("wait").start().awaitOutput("version 1");
    Path folder = customer.appFolder().resolve("releases").resolve(first.release().id());
    await("its lease", () -> Files.exists(folder) && files(folder).toString().contains("lease-"));
    long one = size(customer);

    for (int version = 2; version <= 7; version++) {
      publish(version);
      assertThat(customer.readAll()).isEqualTo(version);
      assertThat(size(customer)).isLessThan(one * 5 / 2);
    }
    assertThat(customer.holds(first)).isTrue();

    running.await().success();
    customer.readAll();
    assertThat(size(customer)).isLessThan(one * 3 / 2);
  }

  @Test
  @Tag("matrix")
  void cacheStaysBoundedThoughNoDownloadEverCompletes() throws Exception {
    publish(1);
    Front front = front();
    Customer customer = customer(terms(front.url()));
    customer.readAll();

    for (int version = 2; version <= 5; version++) {
      Path late = publish(version).blockOf(Sample.LATE);
      front.inject(Fault.SILENT.when(exchange -> exchange.isBatch() && exchange.wants(late)));
      customer.script().run().success();
    }

    assertThat(customer.appFolder().resolve("releases").toFile().list()).hasSizeLessThan(3);
    front.inject(Fault.DROPPED);
    assertThat(customer.readAll()).isEqualTo(1);
  }

  private static long size(Customer customer) throws IOException {
    return files(customer.cache()).stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Test
  void detachedProcessFinishesTheDownloadThatTheProgramLeft() throws Exception {
    StoredRelease release = publish(1);
    Path late = release.blockOf(Sample.LATE);
    Front front = front();
    CountDownLatch exited = new CountDownLatch(1);
    Fault held =
        (exchange, out) -> {
          exited.await();
          Fault.NONE.respond(exchange, out);
        };
    front.inject(held.when(exchange -> exchange.isBatch() && exchange.wants(late)));
    Customer customer = customer(terms(front.url()));

    // With sharing off, the process has no archive to build.
    customer.script().withoutEnv("CLASSVAULT_BACKGROUND").jvmOptions("-Xshare:off").run().success();
    assertThat(customer.holds(release)).isFalse();
    exited.countDown();
    awaitDetached(customer);

    assertThat(customer.holds(release)).isTrue();
    front.inject(Fault.DROPPED);
    assertThat(customer.readAll()).isEqualTo(1);
  }
}
