package dev.classvault.proto.release;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.List;

/**
 * The objects of a release, for those who hold no key: the server, and pruning.
 *
 * @param nameTables one for each root; they list the blocks
 * @param objects the indexes and the use order
 * @param entries the names of the release's further programs, each of which needs a start script
 */
public record Catalog(
    Secret salt, List<Hash> nameTables, List<Hash> objects, List<String> entries) {
  /** Of a release with one program. */
  public Catalog(Secret salt, List<Hash> nameTables, List<Hash> objects) {
    this(salt, nameTables, objects, List.of());
  }

  public byte[] encode() {
    Message message = new Message().bytes(1, salt.reveal());
    nameTables.forEach(hash -> message.present(2, hash.bytes()));
    objects.forEach(hash -> message.present(3, hash.bytes()));
    return Kind.CATALOG.wrap(message.texts(4, entries).encode());
  }

  public static Catalog open(Hash hash, byte[] object) {
    Fields fields = proven(Kind.CATALOG, hash, object);
    return new Catalog(
        new Secret(fields.bytes(1)),
        Hash.allFromBytes(fields.all(2)),
        Hash.allFromBytes(fields.all(3)),
        fields.texts(4));
  }

  static Fields proven(Kind kind, Hash hash, byte[] object) {
    if (!Hash.of(object).equals(hash)) {
      throw Sealed.mismatch(kind, hash);
    }
    return new Fields(kind.unwrap(object));
  }
}
