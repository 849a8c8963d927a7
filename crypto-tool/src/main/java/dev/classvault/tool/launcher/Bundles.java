package dev.classvault.tool.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.proto.trust.TrustChain;
import dev.classvault.tool.license.LicenseStatus;
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.release.ReleaseContents;
import dev.classvault.tool.release.Releases;
import dev.classvault.tool.work.AtomicFiles;
import dev.classvault.tool.work.Directories;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Writes offline bundles: a launcher, a license and its channel's encrypted release in one folder.
 */
public final class Bundles {
  /** A bundle's files, and the release in them. */
  public record Bundle(LauncherLayout layout, ReleaseRecord release, LicenseStatus license) {}

  private Bundles() {}

  public static Bundle write(VerifiedStore store, Path licenseFile, Path folder)
      throws IOException {
    LicenseFile license = LicenseFile.read(licenseFile);
    String app = license.verifiedTerms().app();
    if (!license.rootKey().equals(store.keyList().value().rootKey())) {
      throw Failure.refused(
          "the license in " + licenseFile + " is another publisher's.",
          "Bundle a license that these keys issued.");
    }
    StoredRecord<LicenseRecord> record = store.license(license.id());
    if (record == null) {
      throw VerifiedStore.missing(StoreLayout.license(license.id()));
    }
    LicenseStatus status = LicenseStatus.of(record.value(), store);
    if (status.state() != LicenseStatus.State.ACTIVE) {
      throw Failure.refused(
          status.terms().title() + " is " + status.state().word() + ".",
          "Bundle a license that `classvault license list` shows as active.");
    }
    if (store.rollbackGuard().signedSequence(record.value()) > record.value().sequence()) {
      throw Failure.badData(
          "the store has lost the latest terms of " + status.terms().title() + ".",
          "Run `classvault license renew " + license.id() + "`, then bundle it again.");
    }
    Releases releases = new Releases(store, app);
    StoredRecord<Pointer> pointer = releases.pointer(status.terms().channel());
    StoredRecord<ReleaseRecord> release = releases.releaseOf(pointer.value());
    LaunchResponse launch =
        new LaunchResponse(
            store.keyList().bytes(),
            record.bytes(),
            pointer.bytes(),
            release.bytes(),
            store.object(app, release.value().manifestHash()),
            store.clock().instant().getEpochSecond());
    TrustChain.verify(license, launch, new ChannelPosition(0, 0), null);
    return new Bundle(
        fill(store, license, launch, release.value(), folder), release.value(), status);
  }

  static LauncherLayout fill(
      VerifiedStore store,
      LicenseFile license,
      LaunchResponse launch,
      ReleaseRecord release,
      Path folder)
      throws IOException {
    String app = release.app();
    List<String> entries = Launchers.entriesOf(store, release);
    LauncherLayout layout = new LauncherLayout(folder, app, entries);
    OverwriteGuard.refuse(layout, entries);
    refuseAnotherLicense(layout.license(), license);
    Set<Hash> objects = new ReleaseContents(store, release).sealedObjects();
    Parallel.forEach(
        "Copying the release",
        objects,
        store.listener(),
        hash ->
            AtomicFiles.write(
                layout.bundledObject(hash), store.object(app, hash), AtomicFiles.Access.EVERYONE));
    Launchers.write(license.pin(), entries, folder);
    AtomicFiles.write(
        layout.license(), license.text().getBytes(US_ASCII), AtomicFiles.Access.OWNER);
    AtomicFiles.write(layout.bundledLaunch(), launch.encode(), AtomicFiles.Access.EVERYONE);
    for (String name : Directories.names(layout.bundle())) {
      Hash hash = Hash.fromHex(name);
      if (hash != null && !objects.contains(hash)) {
        Files.delete(layout.bundledObject(hash));
      }
    }
    return layout;
  }

  private static void refuseAnotherLicense(Path file, LicenseFile license) {
    if (Files.exists(file) && !LicenseFile.read(file).id().equals(license.id())) {
      throw Failure.usage(
          file + " holds another license, and may be its only copy.",
          "Give --out another folder, or move that file away.");
    }
  }
}
