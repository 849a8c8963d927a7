package dev.classvault.tool.launcher;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.layout.LauncherLayout;
import dev.classvault.proto.license.LicenseFile;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.ChannelPosition;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseRecord;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.license.LicenseRequest;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * Bundles an unpublished release for a training run, with temporary keys and a temporary license.
 */
final class TrainingBundles {
  private TrainingBundles() {}

  static LauncherLayout write(
      VerifiedStore store, String app, ReleaseManifest manifest, Hash catalog, Path folder)
      throws IOException {
    Instant now = store.clock().instant();
    SigningKey key = new SigningKey(Secret.random());
    List<VerifyingKey> keys = List.of(key.verifyingKey());
    byte[] keyList = new KeyList(key.verifyingKey(), 1, keys, keys).sign(key);
    Secret epochKey = Secret.random();
    ReleaseRecord.Draft draft =
        ReleaseRecord.draft(app, "trial", now, 1, epochKey, manifest, catalog);
    Secret secret = Secret.random();
    LicenseTerms terms =
        LicenseRequest.of(app, "training run", "https://localhost")
            .terms(store, secret, new ChannelPosition(1, 1));
    Grant grant = Grant.wrap(List.of(epochKey), terms.grantKey(), terms.tokenHash());
    LaunchResponse launch =
        new LaunchResponse(
            keyList,
            new LicenseRecord(terms, grant, 0).sign(key),
            new Pointer(app, terms.channel(), 1, draft.release().hash(), List.of()).sign(key),
            draft.release().sign(key),
            draft.manifest().bytes(),
            now.getEpochSecond());
    return Bundles.fill(
        store, LicenseFile.create(keyList, terms, key, secret), launch, draft.release(), folder);
  }
}
