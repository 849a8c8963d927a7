package dev.classvault.tool.release;

import dev.classvault.proto.crypto.AppSecret;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.trust.Pointer;
import dev.classvault.proto.trust.ReleaseRecord;
import dev.classvault.store.Store;
import dev.classvault.tool.keys.Role;
import dev.classvault.tool.pack.PackTarget;
import dev.classvault.tool.pack.Packed;
import dev.classvault.tool.vault.Epochs;
import dev.classvault.tool.vault.Stored;
import dev.classvault.tool.vault.Vault;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pack: the objects, then the manifest, the signed record and, last, the channel's pointer. */
public final class Publication implements PackTarget {
  private static final int LONGEST_VERSION = 200;
  private static final int RELEASES_TO_REUSE = 2;

  private final Vault vault;
  private final String app;
  private final String channel;
  private final AppSecret secret;
  private @Nullable Lease lease;

  private Publication(Vault vault, String app, String channel) throws IOException {
    this.vault = vault;
    this.app = Names.check("app", app);
    this.channel = Names.check("channel", channel);
    this.secret = vault.keyring().appSecret(app);
  }

  /** Stores a release's objects. */
  public interface Packing {
    Packed into(PackTarget target) throws IOException;
  }

  public static Published run(
      Vault vault, String app, String channel, @Nullable String version, Packing packing)
      throws IOException {
    if (version != null && (version.isBlank() || version.length() > LONGEST_VERSION)) {
      throw Failure.usage(
          "the version is empty or longer than " + LONGEST_VERSION + " characters.",
          "Give one as in --version 1.4.0.");
    }
    Publication publication = new Publication(vault, app, channel);
    // A retired key or a damaged pointer is better met before the work than after it.
    vault.signer(Role.RELEASE);
    vault.pointer(app, channel);
    try {
      Packed packed = packing.into(publication);
      return new Published(publication.publish(packed, version), channel, packed.result(), false);
    } finally {
      publication.release();
    }
  }

  private ReleaseRecord publish(Packed packed, @Nullable String version) throws IOException {
    Instant now = vault.clock().instant();
    // Read this late, so that a rotation that ended during a long pack counts.
    int epoch = new Epochs(vault, app, Role.RELEASE).settle().current();
    ReleaseRecord.Draft draft =
        ReleaseRecord.draft(
            app,
            version == null ? timestamp(now) : version,
            now,
            epoch,
            secret.epochKey(epoch),
            packed.manifest(),
            packed.catalog());
    ReleaseRecord release = draft.release();
    put(release.manifestHash(), draft.manifest().bytes());
    byte[] signed = release.sign(vault.signer(Role.RELEASE));
    lease().check();
    vault.store().putIfAbsent(StoreLayout.release(app, release.id()), signed);
    new Channels(vault, app).point(channel, release, lease());
    return release;
  }

  private static String timestamp(Instant time) {
    return DateTimeFormatter.ofPattern("uuuuMMdd.HHmmss", Locale.ROOT)
        .format(time.atOffset(ZoneOffset.UTC));
  }

  @Override
  public AppSecret secret() {
    return secret;
  }

  /** The release of this channel, and the newest that another names. */
  @Override
  public List<ReleaseManifest> earlier() throws IOException {
    lease();
    Map<String, ReleaseRecord> named = new HashMap<>();
    for (String name : vault.names(StoreLayout.channels(app))) {
      Stored<Pointer> pointer = vault.orNotice(() -> vault.pointer(app, name));
      Stored<ReleaseRecord> release =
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
        manifests.add(new Contents(vault, release).manifest());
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

  /** Taken at the first use of the store, so that input that is refused leaves no trace. */
  private synchronized Lease lease() throws IOException {
    if (lease == null) {
      lease = Lease.toPublish(vault, app);
    }
    return lease;
  }

  /** A marker that stays expires by itself, so it must not hide how the pack ended. */
  private synchronized void release() {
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
