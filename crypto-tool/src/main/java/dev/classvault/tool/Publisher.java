package dev.classvault.tool;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LauncherPin;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.store.Store;
import dev.classvault.store.Stores;
import dev.classvault.tool.audit.ReleaseInspection;
import dev.classvault.tool.audit.StoreVerifier;
import dev.classvault.tool.keys.KeyRole;
import dev.classvault.tool.keys.Keyring;
import dev.classvault.tool.keys.Passphrase;
import dev.classvault.tool.keys.RollbackGuard;
import dev.classvault.tool.launcher.Bundles;
import dev.classvault.tool.launcher.Launchers;
import dev.classvault.tool.launcher.TrainingRun;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.license.LicenseSink;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.license.Licenses;
import dev.classvault.tool.license.Renewal;
import dev.classvault.tool.license.Revocation;
import dev.classvault.tool.license.Rotation;
import dev.classvault.tool.pack.PackRequest;
import dev.classvault.tool.pack.Packer;
import dev.classvault.tool.records.NameCollisions;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.rekey.KeyReplacement;
import dev.classvault.tool.rekey.ResigningReview;
import dev.classvault.tool.release.Channels;
import dev.classvault.tool.release.Pruner;
import dev.classvault.tool.release.PublishJob;
import dev.classvault.tool.release.PublishResult;
import dev.classvault.tool.release.Releases;
import dev.classvault.tool.tls.CertificateAuthority;
import dev.classvault.tool.tls.HostNames;
import dev.classvault.tool.tls.TlsFolder;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a publisher. User errors are thrown as {@link Failure}s. The store is opened on
 * first use and closed by {@link #close}. Many threads and processes may work on one store at once.
 */
public final class Publisher implements Closeable {
  private final PublisherSettings settings;
  private final Keyring keyring;
  private final LazyStore stores;

  public Publisher(PublisherSettings settings) {
    this(settings, new LazyStore(settings.store()));
  }

  /** Takes ownership of an open store. */
  Publisher(PublisherSettings settings, Store store) {
    this(settings, new LazyStore(store));
  }

  private Publisher(PublisherSettings settings, LazyStore stores) {
    this.settings = settings;
    this.keyring = new Keyring(settings.keys(), new Passphrase(settings.passphrase()));
    this.stores = stores;
  }

  public PublisherSettings settings() {
    return settings;
  }

  /**
   * Creates the keys, a TLS certificate for localhost and {@code hosts}, and an empty store.
   *
   * @param sealed whether to encrypt the keys with the passphrase
   */
  public TlsFolder.Issued init(List<String> hosts, boolean sealed) throws IOException {
    List<String> names = HostNames.withLoopback(hosts);
    keyring.refuseIfPresent();
    if (Files.exists(settings.tls().privateKey()) || Files.exists(settings.tls().chain())) {
      throw Failure.setUp(
          "there is a TLS key in "
              + settings.tls().folder()
              + " already, and keys are never overwritten.",
          "Restore keys/ beside it, or set CLASSVAULT_HOME to another folder.");
    }
    if (stores.create().exists(StoreLayout.KEY_LIST)) {
      throw Failure.setUp(
          "the store " + settings.store() + " has a publisher already.",
          "Restore its keys to " + settings.keys() + ", or name another store with --store.");
    }
    Secret authorityKey = CertificateAuthority.newKey();
    CertificateAuthority authority = new CertificateAuthority(authorityKey);
    Instant now = settings.clock().instant();
    keyring.create(authorityKey, authority.selfSignedCertificate(now), sealed);
    TlsFolder.Issued issued = settings.tls().issue(authority, keyring.authority(), names, now);
    startStore(true);
    storeForWriting();
    return issued;
  }

  /**
   * Creates an empty store for existing keys. Returns false if there are no keys or the store
   * exists.
   *
   * @param anew allows it for keys that have published before. That is otherwise refused, because
   *     their store may only be unmounted, and a server on an empty one would refuse every license.
   */
  public boolean startStore(boolean anew) throws IOException {
    if (!keyring.exists() || stores.create().exists(StoreLayout.KEY_LIST)) {
      return false;
    }
    if (!anew && !new RollbackGuard(settings.keys(), settings.listener()).apps().isEmpty()) {
      throw Failure.setUp(
          "these keys have published before, and an empty store at "
              + settings.store()
              + " would refuse every license that they issued.",
          "Mount, restore or copy their store; or add --anew to start an empty one all the same.");
    }
    return stores.create().putIfAbsent(StoreLayout.KEY_LIST, keyring.signedKeyList());
  }

  /**
   * Packs a release and points the channel at it. An existing version may be packed again only from
   * the same input, unless it is a snapshot. A null version is derived from the current time.
   */
  public PublishResult pack(
      PackRequest request, String app, String channel, @Nullable String version)
      throws IOException {
    List<Path> secrets = new ArrayList<>(List.of(settings.keys(), settings.tls().folder()));
    if (Stores.isFolder(settings.store())) {
      secrets.add(Path.of(settings.store()));
    }
    VerifiedStore store = storeForWriting();
    return new PublishJob(
            store,
            app,
            channel,
            (target, trainer) -> Packer.pack(request, target, secrets, trainer),
            new TrainingRun(store, app))
        .run(version);
  }

  public LicenseStatus issue(LicenseRequest request, Path out) throws IOException {
    return issue(request, LicenseSink.file(out));
  }

  public LicenseStatus issue(LicenseRequest request, LicenseSink out) throws IOException {
    List<String> uncertified =
        request.servers().stream()
            .map(server -> URI.create(server).getHost())
            .filter(settings.tls()::lacks)
            .toList();
    LicenseStatus status = new Licenses(storeForWriting()).issue(request, out);
    for (String host : uncertified) {
      settings
          .listener()
          .notice(
              "the TLS certificate does not name "
                  + host
                  + "; unless that server has another, run `classvault keys tls --host "
                  + host
                  + "`.");
    }
    return status;
  }

  public LicenseStatus renew(String id, Renewal renewal) throws IOException {
    return new Licenses(storeForWriting()).renew(id, renewal);
  }

  /** Revokes the license, and rotates its app's epoch key. */
  public LicenseStatus revoke(String id) throws IOException {
    revoke(List.of(id), terms -> {});
    return license(id);
  }

  /**
   * Revokes the licenses, calls {@code refused} for each, and then rotates the epoch key of each
   * affected app once. Returns the rotations by app; licenses that were already revoked and rotated
   * out cause none.
   */
  public Map<String, Rotation.Result> revoke(List<String> ids, Consumer<LicenseTerms> refused)
      throws IOException {
    return new Revocation(storeForWriting()).run(ids, refused);
  }

  public LicenseStatus license(String id) throws IOException {
    return new Licenses(storeForReading()).show(id);
  }

  /** The licenses of one app, or of all apps if it is null. */
  public List<LicenseStatus> licenses(@Nullable String app) throws IOException {
    return new Licenses(app == null ? storeForReading() : withAppChecked(storeForReading(), app))
        .list(app);
  }

  public List<String> apps() throws IOException {
    return storeForReading().apps();
  }

  public Releases releases(String app) throws IOException {
    return new Releases(withAppChecked(storeForReading(), app), app);
  }

  public Channels channels(String app) throws IOException {
    return new Channels(withAppChecked(storeForWriting(), app), app);
  }

  public Pruner.Result prune(String app, Duration keep, boolean dryRun) throws IOException {
    return dryRun
        ? new Pruner(withAppChecked(storeForReading(), app), app, keep).dryRun()
        : new Pruner(withAppChecked(storeForWriting(), app), app, keep).run();
  }

  public Rotation.Result rotate(String app) throws IOException {
    return new Rotation(withAppChecked(storeForWriting(), app), app).run();
  }

  /**
   * Replaces the signing keys, if {@code confirmation} accepts what the new ones are to sign.
   *
   * @param rootKey null for the one in keys/
   * @param dropped the names of records to delete rather than sign
   */
  public KeyReplacement.Result replaceSigningKeys(
      @Nullable Path rootKey, Set<String> dropped, Predicate<ResigningReview> confirmation)
      throws IOException {
    return KeyReplacement.run(
        storeForWriting(),
        rootKey == null ? keyring.file(KeyRole.ROOT) : rootKey,
        dropped,
        confirmation);
  }

  /** Issues a new server key and certificate, for exactly localhost and {@code hosts}. */
  public TlsFolder.Issued reissueTls(List<String> hosts) throws IOException {
    List<String> names = HostNames.withLoopback(hosts);
    keyring.keyList();
    CertificateAuthority authority = new CertificateAuthority(keyring.secret(KeyRole.AUTHORITY));
    return settings.tls().issue(authority, keyring.authority(), names, settings.clock().instant());
  }

  /** Encrypts the keys with a new passphrase, or stores them unencrypted if it is null. */
  public void changePassphrase(@Nullable Supplier<String> replacement) throws IOException {
    keyring.keyList();
    keyring.reseal(replacement == null ? null : new Passphrase(replacement));
    if (Files.notExists(keyring.file(KeyRole.ROOT))) {
      settings.listener().notice("the root key is not in keys/, so it stays as it was.");
    }
  }

  /** Writes an app's launcher. It reads no secret key. */
  public LauncherLayout launcher(String app, Path folder) throws IOException {
    return Launchers.write(
        new LauncherPin(Names.check("app", app), keyring.keyList().rootKey()),
        this::storeForReading,
        folder);
  }

  public Bundles.Bundle bundle(Path licenseFile, Path folder) throws IOException {
    return Bundles.write(storeForReading(), licenseFile, folder);
  }

  public StoreVerifier.Report verify() throws IOException {
    return StoreVerifier.verify(storeForReading());
  }

  /** Inspects a release, or the newest one if it is null. */
  public ReleaseInspection inspect(String app, @Nullable String release) throws IOException {
    return ReleaseInspection.of(withAppChecked(storeForReading(), app), app, release);
  }

  private static VerifiedStore withAppChecked(VerifiedStore store, String app) throws IOException {
    NameCollisions.app(store, app);
    return store;
  }

  private VerifiedStore storeForReading() throws IOException {
    keyring.signedKeyList();
    return verified(stores.forReading());
  }

  private VerifiedStore storeForWriting() throws IOException {
    keyring.signedKeyList();
    return verified(stores.forWriting());
  }

  private VerifiedStore verified(Store store) throws IOException {
    return new VerifiedStore(
        store, settings.store(), keyring, settings.clock(), settings.listener());
  }

  @Override
  public void close() throws IOException {
    stores.close();
  }
}
