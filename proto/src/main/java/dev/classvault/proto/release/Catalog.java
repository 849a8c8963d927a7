package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.schema.CatalogMessage;
import dev.classvault.proto.wire.Message;
import java.util.List;

/**
 * The objects of a release, listed in plaintext for readers that have no key: the server and
 * pruning.
 *
 * @param nameTables one for each root; they list the blocks
 * @param objects the indexes and the use order
 * @param entries the names of the release's additional programs, each of which needs a start script
 */
public record Catalog(
    Secret salt, List<Hash> nameTables, List<Hash> objects, List<String> entries) {
  public byte[] encode() {
    CatalogMessage message = new CatalogMessage();
    message.salt = salt.reveal();
    nameTables.forEach(hash -> message.nameTables.add(hash.bytes()));
    objects.forEach(hash -> message.objects.add(hash.bytes()));
    message.entries.addAll(entries);
    return Kind.CATALOG.wrap(message.encode());
  }

  public static Catalog open(Hash hash, byte[] object) {
    CatalogMessage message =
        Message.parse(new CatalogMessage(), verifiedPayload(Kind.CATALOG, hash, object));
    return new Catalog(
        new Secret(message.salt),
        Hash.allFromBytes(message.nameTables),
        Hash.allFromBytes(message.objects),
        message.entries);
  }

  /** The payload of a plaintext object, after checking the object against its hash. */
  static byte[] verifiedPayload(Kind kind, Hash hash, byte[] object) {
    if (!Hash.of(object).equals(hash)) {
      throw Sealed.mismatch(kind, hash);
    }
    return kind.unwrap(object);
  }
}
