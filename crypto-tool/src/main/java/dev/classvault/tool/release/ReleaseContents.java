package dev.classvault.tool.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.records.VerifiedStore;
import dev.classvault.tool.work.Parallel;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reads the catalog, manifest and indexes of a verified release. */
public final class ReleaseContents {
  private final VerifiedStore store;
  private final ReleaseRecord release;

  public ReleaseContents(VerifiedStore store, ReleaseRecord release) {
    this.store = store;
    this.release = release;
  }

  /** The indexes, the use order and the blocks: what a client fetches after the manifest. */
  public Set<Hash> sealedObjects() throws IOException {
    return sealedObjects(catalog());
  }

  /** All objects that the release needs in the store. This needs no secret key. */
  public Set<Hash> allObjects() throws IOException {
    Catalog catalog = catalog();
    Set<Hash> all = sealedObjects(catalog);
    all.addAll(catalog.nameTables());
    all.add(release.catalog());
    all.add(release.manifestHash());
    return all;
  }

  /**
   * The hashes of the name tables, which list the blocks and so identify the content. This needs no
   * secret key.
   */
  List<Hash> nameTables() throws IOException {
    return catalog().nameTables();
  }

  /**
   * Deletes the release's objects that do not match their hashes, which a pack would otherwise
   * reuse. Returns true if none was damaged or missing.
   */
  boolean removeDamaged() throws IOException {
    boolean intact = removeDamaged(List.of(release.manifestHash()));
    if (!removeDamaged(List.of(release.catalog())) || !removeDamaged(nameTables())) {
      return false;
    }
    return removeDamaged(sealedObjects()) && intact;
  }

  private boolean removeDamaged(Collection<Hash> hashes) throws IOException {
    AtomicBoolean intact = new AtomicBoolean(true);
    Parallel.forEach(
        "Checking the release",
        hashes,
        store.listener(),
        hash -> {
          String name = StoreLayout.object(release.app(), hash);
          byte[] bytes = store.unverified().get(name);
          if (bytes == null) {
            intact.set(false);
          } else if (!Hash.of(bytes).equals(hash)) {
            intact.set(false);
            store.unverified().delete(name);
          }
        });
    return intact.get();
  }

  private Set<Hash> sealedObjects(Catalog catalog) throws IOException {
    Set<Hash> objects = new LinkedHashSet<>(catalog.objects());
    for (Hash table : catalog.nameTables()) {
      objects.addAll(NameTable.open(table, object(table)).blocks());
    }
    return objects;
  }

  private Catalog catalog() throws IOException {
    return Catalog.open(release.catalog(), object(release.catalog()));
  }

  public ReleaseManifest manifest() throws IOException {
    return ReleaseManifest.decode(manifestPayload());
  }

  byte[] manifestPayload() throws IOException {
    Secret epochKey = store.keyring().appSecret(release.app()).epochKey(release.epoch());
    return open(Kind.MANIFEST, release.manifest(epochKey));
  }

  public Index index(Root root) throws IOException {
    return new Index(open(Kind.INDEX, root.index()));
  }

  private byte[] open(Kind kind, Ref ref) throws IOException {
    return Sealed.open(kind, ref, object(ref.hash()));
  }

  private byte[] object(Hash hash) throws IOException {
    return store.object(release.app(), hash);
  }
}
