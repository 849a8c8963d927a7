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
import dev.classvault.tool.records.StoredRecord;
import dev.classvault.tool.records.VerifiedStore;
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

  private final VerifiedStore store;
  private final String app;
  private final String channel;
  private final AppSecret secret;
  private @Nullable StoreLease lease;

  StorePackTarget(VerifiedStore store, String app, String channel) throws IOException {
    this.store = store;
    this.app = app;
    this.channel = channel;
    this.secret = store.keyring().appSecret(app);
  }

  @Override
  public AppSecret secret() {
    return secret;
  }

  /** The manifests of this channel's release, and of the newest release on another channel. */
  @Override
  public List<ReleaseManifest> earlierManifests() throws IOException {
    lease();
    Map<String, ReleaseRecord> named = new HashMap<>();
    for (String name : store.names(StoreLayout.channels(app))) {
      StoredRecord<Pointer> pointer = store.readOrWarn(() -> store.pointer(app, name));
      StoredRecord<ReleaseRecord> release =
          pointer == null
              ? null
              : store.readOrWarn(() -> store.release(app, pointer.value().releaseId()));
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
        manifests.add(new ReleaseContents(store, release).manifest());
      } catch (Failure e) {
        store.listener().notice("skipped " + e.problem());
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
    return store.unverified();
  }

  /** Acquired on the first store access, so that rejected input leaves nothing in the store. */
  synchronized StoreLease lease() throws IOException {
    if (lease == null) {
      lease = StoreLease.acquireForPublishing(store, app);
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
      store
          .listener()
          .notice("could not remove this pack's marker from the store; it expires in a minute.");
    }
  }
}
