package dev.classvault.tool.release;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.release.Catalog;
import dev.classvault.proto.release.Index;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.release.Root;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.pack.PackTarget;
import dev.classvault.tool.pack.PackedRelease;
import dev.classvault.tool.records.VerifiedStore;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides whether a release was packed from the same input and options. It ignores what varies
 * between runs of one build: the times and order of entries, and the order recorded by training.
 */
final class InputComparison {
  private static final Hash NO_HASH = Hash.of(new byte[0]);
  private static final Ref NO_REF =
      new Ref(NO_HASH, new Secret(new byte[Secret.LENGTH]), 0, 0, new byte[0]);

  private final VerifiedStore store;
  private final PackedRelease packed;
  private final PackTarget objects;

  /** {@code objects} has the indexes and the catalog of {@code packed}. */
  InputComparison(VerifiedStore store, PackedRelease packed, PackTarget objects) {
    this.store = store;
    this.packed = packed;
    this.objects = objects;
  }

  PackedRelease packed() {
    return packed;
  }

  boolean matches(ReleaseRecord release) throws IOException {
    ReleaseContents contents = new ReleaseContents(store, release);
    try {
      ReleaseManifest theirs = contents.manifest();
      if (!Arrays.equals(options(theirs), options(packed.manifest()))) {
        return false;
      }
      List<Root> roots = theirs.allRoots();
      List<Root> own = packed.manifest().allRoots();
      for (int i = 0; i < roots.size(); i++) {
        Ref index = own.get(i).index();
        if (!index.hash().equals(roots.get(i).index().hash())
            && !haveSameEntries(
                new Index(Sealed.open(Kind.INDEX, index, own(index.hash()))),
                contents.index(roots.get(i)),
                own.get(i).publicHash() != null)) {
          return false;
        }
      }
      return true;
    } catch (Failure e) {
      // The manifest or an index is unreadable. Equal name tables still show that the blocks are
      // equal.
      return release.catalog().equals(packed.catalog())
          || contents
              .nameTables()
              .equals(Catalog.open(packed.catalog(), own(packed.catalog())).nameTables());
    }
  }

  private byte[] own(Hash hash) throws IOException {
    byte[] object = objects.get(hash);
    if (object == null) {
      throw VerifiedStore.missing(hash.toString());
    }
    return object;
  }

  /**
   * A public root's blocks are the jar's bytes, including its timestamps, so only names, sizes and
   * CRCs are compared.
   */
  private static boolean haveSameEntries(Index a, Index b, boolean isPublic) {
    return a.rows() == b.rows()
        && IntStream.range(0, a.rows())
            .allMatch(
                row ->
                    a.name(row).equals(b.name(row))
                        && a.size(row) == b.size(row)
                        && a.crc(row) == b.crc(row))
        && (isPublic || Arrays.deepEquals(fingerprints(a), fingerprints(b)));
  }

  private static byte[][] fingerprints(Index index) {
    return index.blocks().stream().map(Ref::fingerprint).toArray(byte[][]::new);
  }

  /** The encoded manifest, with all references to content replaced by constants. */
  private static byte[] options(ReleaseManifest manifest) {
    Root webContent = manifest.webContent();
    return new ReleaseManifest(
            manifest.mainClass(),
            manifest.minimumJava(),
            manifest.roots().stream().map(InputComparison::blank).toList(),
            manifest.jvmOptions(),
            manifest.addOpens(),
            manifest.addExports(),
            manifest.nativeAccess(),
            manifest.allowAgents(),
            manifest.agentClass(),
            manifest.useOrder() == null ? null : NO_REF,
            webContent == null ? null : blank(webContent),
            manifest.library(),
            manifest.program(),
            manifest.format())
        .encode();
  }

  private static Root blank(Root root) {
    return new Root(
        root.name(),
        NO_REF,
        root.publicHash() == null ? null : NO_HASH,
        root.multiRelease(),
        root.holdsProvider(),
        root.path());
  }
}
