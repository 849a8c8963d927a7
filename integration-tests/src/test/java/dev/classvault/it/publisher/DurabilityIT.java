package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Running;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.release.Releases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real processes on one directory store: killed, and side by side. */
class DurabilityIT {
  private static final int KILLS = 8;

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  /** Random bytes, so that every pack has new blocks to write. */
  private Running startPack(int seed) throws IOException {
    Path data = vault.newFolder();
    byte[] bytes = new byte[1 << 20];
    new Random(seed).nextBytes(bytes);
    Files.write(data.resolve("data.bin"), bytes);
    return Programs.classvault(
            vault,
            "pack",
            Versions.jar(vault, 1).toString(),
            data.toString(),
            "--app",
            APP,
            "--version",
            "v" + seed)
        .start();
  }

  private int count(Store store) throws IOException {
    return store.list(StoreLayout.app(APP)).size();
  }

  @Test
  void packKilledAtManyPointsLeavesTheChannelOnAWholeRelease() throws IOException {
    Store store = Stores.open(vault.store().toString());
    startPack(0).await().success();
    int before = count(store);
    startPack(1).await().success();
    int writes = count(store) - before;

    int interrupted = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      String acknowledged = vault.publisher().releases(APP).on(STABLE).version();
      int point = count(store) + 1 + writes * kill / (KILLS - 1);
      Running pack = startPack(2 + kill);
      while (pack.process().isAlive() && count(store) < point) {
        LockSupport.parkNanos(500_000);
      }
      pack.close();

      String now = vault.publisher().releases(APP).on(STABLE).version();
      assertThat(now).isIn(acknowledged, "v" + (2 + kill));
      assertThat(vault.publisher().verify().faults()).isEmpty();
      interrupted += now.equals(acknowledged) ? 1 : 0;
    }
    assertThat(interrupted).isPositive();
  }

  @Test
  void publishersAtOnceLoseNoReleaseAndNoRevocation() throws IOException {
    Publisher publisher = vault.publisher();
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      ids.add(
          publisher
              .issue(
                  LicenseRequest.of(APP, "Customer " + i, "https://localhost"),
                  vault.newFolder().resolve("license"))
              .terms()
              .id());
    }
    List<Running> jobs =
        List.of(
            startPack(1),
            startPack(2),
            Programs.classvault(vault, "keys", "rotate", "--app", APP).start());
    List<String> ours = new ArrayList<>();
    Path jar = Versions.jar(vault, 2);
    while (ours.size() < 150 && jobs.stream().anyMatch(job -> job.process().isAlive())) {
      ours.add(Versions.pack(publisher, jar, APP, STABLE).id());
      LockSupport.parkNanos(50_000_000);
    }
    for (Running job : jobs) {
      job.await().success();
    }
    // Not beside the packs, which refuse to start between a revocation and its rotation.
    Running rotation = Programs.classvault(vault, "keys", "rotate", "--app", APP).start();
    Programs.classvault(vault, "license", "revoke", ids.get(7)).run().success();
    rotation.await().success();

    Releases releases = publisher.releases(APP);
    Pointer pointer = releases.pointer(STABLE).value();
    ours.addAll(List.of(releases.find("v1").id(), releases.find("v2").id()));
    assertThat(ours).allMatch(pointer::admits);
    assertThat(publisher.licenses(APP))
        .filteredOn(license -> license.state() == LicenseStatus.State.REVOKED)
        .hasSize(1);
    assertThat(publisher.verify().faults()).isEmpty();
  }
}
