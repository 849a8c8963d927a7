package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.proto.crypto.EncryptedFile;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.trust.ClientState;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.PublisherSettings;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.pack.PackRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Writes the fixtures of today's format to the new folder that {@code -Dclassvault.fixtures} names.
 * All their times lie in 2020, so that no later date can matter.
 */
@EnabledIfSystemProperty(named = "classvault.fixtures", matches = ".+")
class FixtureWriterIT {
  private static final Instant THEN = Instant.parse("2020-01-01T00:00:00Z");
  private static final Duration CENTURY = Duration.ofDays(36_500);

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  private Publisher at(int second) throws IOException {
    PublisherSettings usual = vault.publisher().settings();
    Clock clock = Clock.fixed(THEN.plusSeconds(second), ZoneOffset.UTC);
    return new Publisher(
        new PublisherSettings(
            usual.home(), usual.store(), usual.passphrase(), clock, usual.listener()));
  }

  @Test
  void writesKeysStoreLicenseBundleAndCache() throws IOException {
    Path out = Path.of(System.getProperty("classvault.fixtures"));
    assertThat(out).doesNotExist();
    LauncherLayout launcher = at(0).launcher(APP, vault.newFolder());
    LicenseRequest terms =
        LicenseRequest.of(APP, "Example Ltd", vault.serverUrl()).withGrace(CENTURY, CENTURY);
    pack(1);
    at(1).issue(terms, launcher.license());
    at(1).revoke(at(1).issue(terms, vault.newFolder().resolve("revoked")).terms().id());
    at(1).replaceSigningKeys(null, Set.of(), review -> true);
    pack(2);
    vault.restartServer();

    Path cache = vault.newFolder();
    vault
        .command(launcher.script())
        .env("CLASSVAULT_CACHE", cache.toString())
        .env("CLASSVAULT_MODE", "fetch")
        .run()
        .success();
    LicenseFile license = LicenseFile.read(launcher.license());
    Path own = cache.resolve(license.pin().cacheFolder());
    backdate(own.resolve(license.id() + ".state"), license);
    LauncherLayout bundle = at(3).bundle(launcher.license(), vault.newFolder()).layout();
    for (Path file :
        List.of(
            bundle.jar(),
            bundle.script(),
            bundle.windowsScript(),
            own.resolve("start"),
            own.resolve("hooks-" + Runtime.version().feature()))) {
      Files.deleteIfExists(file);
    }
    at(3).changePassphrase(() -> StoredFormatsIT.PASSPHRASE);

    Versions.copyTree(vault.home().resolve("keys"), out.resolve("keys"));
    Versions.copyTree(vault.store(), out.resolve("store"));
    Versions.copyTree(cache, out.resolve("cache"));
    Versions.copyTree(bundle.folder(), out.resolve("bundle"));
    Files.copy(launcher.license(), out.resolve("app.license"));
  }

  /**
   * With a public root, a use order and a class path: every kind of object, in the newest format.
   */
  private void pack(int version) throws IOException {
    Path library =
        new JarBuilder(vault.newFolder())
            .sources("package lib; public class Library {}")
            .jar("library.jar");
    PackRequest request =
        PackRequest.builder()
            .protect(List.of("demo"))
            .classPath(List.of("conf/"))
            .training(new PackRequest.Training(List.of(), Duration.ofSeconds(20)))
            .build(List.of(Versions.jar(vault, version), library));
    at(version).pack(request, APP, STABLE, String.valueOf(version));
  }

  private static void backdate(Path file, LicenseFile license) throws IOException {
    ClientState state =
        ClientState.decode(
            EncryptedFile.decrypt(Kind.CLIENT_STATE, license.cacheKey(), Files.readAllBytes(file)));
    long then = THEN.getEpochSecond();
    ClientState old =
        new ClientState(
            state.chain(),
            state.launchDigest(),
            state.fallback(),
            then,
            then,
            then,
            null,
            state.licenseRevision(),
            0);
    Files.write(
        file,
        EncryptedFile.encrypt(
            Kind.CLIENT_STATE, Kind.FIRST_FORMAT, license.cacheKey(), old.encode()));
  }
}
