package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.signed.Pointer;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.pack.PackTarget;
import dev.classvault.tool.vault.StoredRecord;
import dev.classvault.tool.vault.VerifiedStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pack target that writes to the store. Closing it releases its lease. */
final class StorePackTarget implements PackTarget, AutoCloseable {
  private static final int RELEASES_TO_REUSE = 2;

  private final VerifiedStore vault;
  private final String app;
  private final String channel;
  private final AppSecret secret;
  private @Nullable StoreLease lease;

  StorePackTarget(VerifiedStore vault, String app, String channel) throws IOException {
    this.vault = vault;
    this.app = app;
    this.channel = channel;
    this.secret = vault.keyring().appSecret(app);
  }

  @Override
  public AppSecret secret() {
    return secret;
  }

  /** The manifests of this channel's release, and of the newest release on another channel. */
  @Override
  public List<ReleaseManifest> earlier() throws IOException {
    lease();
    Map<String, ReleaseRecord> named = new HashMap<>();
    for (String name : vault.names(StoreLayout.channels(app))) {
      StoredRecord<Pointer> pointer = vault.orNotice(() -> vault.pointer(app, name));
      StoredRecord<ReleaseRecord> release =
          pointer == null
              ? null
              : vault.orNotice(() -> vault.release(app, pointer.value().releaseId()));
      if (release != null) {
        named.put(name, release.value());
      }
    }
    ReleaseRecord own = named.remove(channel);
    List<ReleaseManifest> manifests = new ArrayList<>();
    for (ReleaseRecord release :
        Stream.concat(
                Stream.ofNullable(own),
                named.values().stream()
                    .sorted(Comparator.comparing(ReleaseRecord::created).reversed()))
            .limit(RELEASES_TO_REUSE)
            .toList()) {
      try {
        manifests.add(new ReleaseContents(vault, release).manifest());
      } catch (Failure e) {
        vault.listener().notice("skipped " + e.problem());
      }
    }
    return manifests;
  }

  @Override
  public byte @Nullable [] get(Hash hash) throws IOException {
    return leased().get(StoreLayout.object(app, hash));
  }

  @Override
  public boolean has(Hash hash) throws IOException {
    return leased().exists(StoreLayout.object(app, hash));
  }

  @Override
  public boolean put(Hash hash, byte[] object) throws IOException {
    return leased().putIfAbsent(StoreLayout.object(app, hash), object);
  }

  private Store leased() throws IOException {
    lease();
    return vault.store();
  }

  /** Acquired on the first store access, so that rejected input leaves nothing in the store. */
  synchronized StoreLease lease() throws IOException {
    if (lease == null) {
      lease = StoreLease.toPublish(vault, app);
    }
    return lease;
  }

  /** A leftover marker expires by itself, so failing to delete it is only a warning. */
  @Override
  public synchronized void close() {
    try {
      if (lease != null) {
        lease.close();
      }
    } catch (IOException | Failure e) {
      vault
          .listener()
          .notice("could not remove this pack's marker from the store; it expires in a minute.");
    }
  }
}
