package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.ClassvaultException;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.license.LicenseRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A publisher with release 1, a customer, and a server that colludes. Each attack adds one fault,
 * and expects one refusal.
 */
abstract class AttackScene {
  static final String POINTER = StoreLayout.pointer(APP, STABLE);

  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();

  Publisher publisher;
  Store store;
  ReleaseRecord first;
  LauncherLayout launcher;
  LicenseFile license;
  Path cache;
  private CollusiveServer server;

  @BeforeEach
  void setScene() throws Exception {
    publisher = vault.publisher();
    store = Stores.open(vault.store().toString());
    server = new CollusiveServer(store, publisher.settings().tls());
    first = pack(1);
    launcher = new LauncherLayout(vault.newFolder(), APP);
    publisher.issue(terms(), launcher.license());
    license = LicenseFile.read(launcher.license());
    cache = vault.newFolder();
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  /** With no time offline, so that a slow answer is never taken for an outage. */
  LicenseRequest terms() {
    return LicenseRequest.of(APP, "Example Ltd", server.url())
        .withGrace(Duration.ZERO, Duration.ZERO);
  }

  ReleaseRecord pack(int version) throws IOException {
    return Versions.pack(publisher, Versions.jar(vault, version), APP, STABLE);
  }

  void plant(String name, byte[] bytes) throws IOException {
    store.delete(name);
    store.putIfAbsent(name, bytes);
  }

  SigningKey steal(KeyRole role) throws IOException {
    return new SigningKey(
        new Keyring(publisher.settings().keys(), new Passphrase(() -> "")).secret(role));
  }

  byte[] record() throws IOException {
    return store.get(StoreLayout.license(license.id()));
  }

  LicenseRecord verifiedRecord() throws IOException {
    return KeyList.verify(store.get(StoreLayout.KEY_LIST), license.rootKey())
        .license(record(), license.id());
  }

  /** The first epoch's key, as any licensee can unwrap it. */
  Secret epochKey() throws IOException {
    return verifiedRecord().grant().unwrap(1, license.secret(), license.token().hash());
  }

  byte[] open(Kind kind, Ref ref) throws IOException {
    return Sealed.open(kind, ref, store.get(StoreLayout.object(APP, ref.hash())));
  }

  ReleaseManifest manifest(ReleaseRecord release) throws IOException {
    return ReleaseManifest.decode(open(Kind.MANIFEST, release.manifest(epochKey())));
  }

  void assertRuns(int version) throws Exception {
    assertThat(Versions.open(launcher.license(), cache)).isEqualTo("release " + version);
  }

  void assertRefused(int exitCode, String cause) {
    assertThatThrownBy(() -> Versions.open(launcher.license(), cache))
        .isInstanceOfSatisfying(
            ClassvaultException.class, e -> assertThat(e.exitCode()).isEqualTo(exitCode))
        .hasMessageContaining(cause);
  }

  /** From a real launcher, which must run none of the application. */
  void assertLauncherRefuses(int exitCode, String cause) throws IOException {
    publisher.launcher(APP, launcher.folder());
    Outcome outcome =
        vault.command(launcher.script()).env("CLASSVAULT_CACHE", cache.toString()).run();
    assertThat(outcome.stderr()).contains(cause).hasLineCount(2);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.stdout()).isEmpty();
  }
}
