package dev.classvault.tool.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.NameTable;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.trust.ReleaseRecord;
import dev.classvault.tool.vault.Vault;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a verified release is made of. */
public final class Contents {
  private final Vault vault;
  private final ReleaseRecord release;

  public Contents(Vault vault, ReleaseRecord release) {
    this.vault = vault;
    this.release = release;
  }

  /** The indexes, the use order and the blocks: what a client fetches after the manifest. */
  public Set<Hash> sealedObjects() throws IOException {
    return sealedObjects(catalog());
  }

  /** Every object that it needs in the store. This takes no secret. */
  public Set<Hash> allObjects() throws IOException {
    Catalog catalog = catalog();
    Set<Hash> all = sealedObjects(catalog);
    all.addAll(catalog.nameTables());
    all.add(release.catalog());
    all.add(release.manifestHash());
    return all;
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
    Secret epochKey = vault.keyring().appSecret(release.app()).epochKey(release.epoch());
    return ReleaseManifest.decode(open(Kind.MANIFEST, release.manifest(epochKey)));
  }

  public Index index(Root root) throws IOException {
    return new Index(open(Kind.INDEX, root.index()));
  }

  private byte[] open(Kind kind, Ref ref) throws IOException {
    return Sealed.open(kind, ref, object(ref.hash()));
  }

  private byte[] object(Hash hash) throws IOException {
    return vault.object(release.app(), hash);
  }
}
