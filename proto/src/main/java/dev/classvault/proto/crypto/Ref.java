package dev.classvault.proto.crypto;

import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Limits;
import dev.classvault.proto.wire.Message;

/**
 * Names a sealed object and gives its key.
 *
 * @param fingerprint by which the next pack reuses the object: of a block's plain bytes, or of the
 *     jar that an index was made from. It may be empty, and readers ignore it.
 */
public record Ref(Hash hash, Secret key, int sealedLength, int plainLength, byte[] fingerprint) {
  public byte[] encode() {
    return encode(key.reveal());
  }

  /** For a record that is signed but not sealed. */
  public byte[] encodeWithoutKey() {
    return encode(new byte[0]);
  }

  private byte[] encode(byte[] keyBytes) {
    return new Message()
        .bytes(1, hash.bytes())
        .bytes(2, keyBytes)
        .number(3, sealedLength)
        .number(4, plainLength)
        .bytes(5, fingerprint)
        .encode();
  }

  public static Ref decode(byte[] message) {
    Fields fields = new Fields(message);
    return decode(fields, new Secret(fields.bytes(2)));
  }

  public static Ref decode(Fields fields, Secret key) {
    if (fields.integer(3) > Limits.SEALED_BYTES || fields.integer(4) > Limits.INDEX_BYTES) {
      throw Fields.malformed("an object is larger than the format allows");
    }
    return new Ref(
        Hash.fromBytes(fields.bytes(1)),
        key,
        fields.integer(3),
        fields.integer(4),
        fields.bytes(5));
  }

  /** Whether these are the very bytes that the publisher sealed. */
  public boolean proves(byte[] sealed) {
    return sealed.length == sealedLength && Hash.of(sealed).equals(hash);
  }
}
