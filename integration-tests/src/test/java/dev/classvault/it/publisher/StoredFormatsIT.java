package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.server.ClassServer;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens what each format wrote. These files stand for those that publishers and customers hold, so
 * a failure here is a fault in the code, never a reason to write them again.
 */
@ParameterizedClass
@ValueSource(strings = {"format-1", "format-2"})
class StoredFormatsIT {
  static final String PASSPHRASE = "format one";

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  @Parameter String format;
  private Path folder;
  private Path license;
  private Publisher publisher;

  @BeforeEach
  void copyFixtures() throws IOException {
    folder = vault.newFolder();
    Versions.copyTree(Path.of("src/test/fixtures", format), folder);
    license = folder.resolve("app.license");
    publisher = new Publisher(PublisherSettings.at(folder).withPassphrase(() -> PASSPHRASE));
  }

  @AfterEach
  void closePublisher() throws IOException {
    publisher.close();
  }

  private String launch(Path launcherFolder, Path cache) throws IOException {
    Path script = publisher.launcher(APP, launcherFolder).script();
    return vault.command(script).env("CLASSVAULT_CACHE", cache.toString()).run().success();
  }

  @Test
  void storeVerifiesAndServesItsLicense() throws Exception {
    assertThat(publisher.verify().faults()).isEmpty();
    assertThat(publisher.licenses(APP))
        .extracting(LicenseStatus::state)
        .containsExactlyInAnyOrder(LicenseStatus.State.ACTIVE, LicenseStatus.State.REVOKED);
    assertThat(publisher.inspect(APP, null).changes().changed()).containsExactly("demo/Late.class");
    Path bundled = publisher.bundle(license, vault.newFolder()).layout().folder();
    assertThat(launch(bundled, vault.newFolder())).contains("release 2");
  }

  @Test
  void keysGoOnPublishingToTheirOldCustomers() throws Exception {
    publisher.replaceSigningKeys(null, Set.of(), review -> true);
    publisher.reissueTls(List.of());
    assertThat(Versions.pack(publisher, Versions.jar(vault, 3), APP, STABLE).epoch()).isEqualTo(2);
    Path bundled = publisher.bundle(license, vault.newFolder()).layout().license();
    assertThat(Versions.open(bundled, vault.newFolder())).isEqualTo("release 3");

    publisher.channels(APP).rollBack(STABLE);
    TlsFolder tls = publisher.settings().tls();
    try (ClassServer server =
        ClassServer.builder(Stores.open(folder.resolve("store").toString()))
            .tls(tls.chain(), tls.privateKey())
            .port(0)
            .start()) {
      Path issued = vault.newFolder().resolve(APP + ".license");
      publisher.issue(LicenseRequest.of(APP, "New Ltd", server.url()), issued);
      assertThat(launch(issued.getParent(), vault.newFolder())).contains("release 2");
    }
  }

  @Test
  void bundleRuns() throws IOException {
    assertThat(launch(folder.resolve("bundle"), vault.newFolder())).contains("release 2");
  }

  /** The license's recheck time is a century, so the launch asks no server. */
  @Test
  void cacheRuns() throws IOException {
    assertThat(launch(folder, folder.resolve("cache"))).contains("release 2");
  }
}
