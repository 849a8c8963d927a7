package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UpdateIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @Test
  void runningProgramKeepsItsReleaseThroughAnUpdateAndAPrune() throws IOException {
    PackedApp app =
        vault
            .app(APP)
            .license(terms -> terms.withGrace(Duration.ZERO, Duration.ZERO))
            .pack(Versions.jar(vault, 1));
    Running first = app.script().start().awaitOutput("started");

    vault.pack(Versions.jar(vault, 2));
    assertThat(app.script().run().success()).contains("release 2");
    assertThat(Programs.classvault(vault, "release", "prune", "--app", APP).run().success())
        .contains("leaving 2 releases");

    assertThat(first.await().success()).contains("release 1");
  }

  @Test
  void bundleRunsWithNoServerAndFollowsTheChannelWhenItIsMadeAgain() throws IOException {
    PackedApp app = vault.pack(Versions.jar(vault, 1));
    vault.stopServer();
    Path folder = vault.newFolder();
    vault.publisher().bundle(app.license(), folder);
    Versions.pack(vault.publisher(), Versions.jar(vault, 2), APP, STABLE);
    LauncherLayout bundle = vault.publisher().bundle(app.license(), folder).layout();

    assertThat(
            vault
                .command(bundle.script())
                .env("CLASSVAULT_CACHE", app.cache().toString())
                .run()
                .success())
        .contains("release 2");
    assertThat(bundle.jar()).hasSameBinaryContentAs(app.launcher().jar());
    assertThat(Directories.names(bundle.bundle())).as("launch, index and block").hasSize(3);

    vault.publisher().revoke(app.licenseId());
    assertThatThrownBy(() -> vault.publisher().bundle(app.license(), folder))
        .hasMessageContaining("is revoked");
  }

  @Test
  void lostPointerIsAnOutageEvenForALicenseFromBeforeTheFirstRelease() throws Exception {
    Path license = vault.newFolder().resolve("license");
    Path cache = vault.newFolder();
    vault.publisher().issue(LicenseRequest.of(APP, "Example Ltd", vault.serverUrl()), license);
    Versions.pack(vault.publisher(), Versions.jar(vault, 1), APP, STABLE);
    Programs.classvault(vault, "fetch", "--license", license.toString())
        .env("CLASSVAULT_CACHE", cache.toString())
        .run()
        .success();

    Files.delete(vault.store().resolve(StoreLayout.pointer(APP, STABLE)));
    assertThat(Versions.open(license, cache)).isEqualTo("release 1");
  }
}
