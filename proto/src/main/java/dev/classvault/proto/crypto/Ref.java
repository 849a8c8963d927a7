package dev.classvault.proto.crypto;

import dev.classvault.proto.schema.RefMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Limits;
import dev.classvault.proto.wire.UnknownFields;

/**
 * A reference to a sealed object: its hash, its key and its lengths.
 *
 * @param fingerprint a keyed hash of a block's plaintext, or of the jar that an index was made
 *     from, which lets the next pack reuse the object. It may be empty, and clients ignore it.
 */
public record Ref(
    Hash hash,
    Secret key,
    int sealedLength,
    int plainLength,
    byte[] fingerprint,
    UnknownFields unknownFields) {
  public Ref(Hash hash, Secret key, int sealedLength, int plainLength, byte[] fingerprint) {
    this(hash, key, sealedLength, plainLength, fingerprint, UnknownFields.NONE);
  }

  public RefMessage toMessage() {
    RefMessage message = toMessageWithoutKey();
    message.key = key.reveal();
    return message;
  }

  /** For a record that is signed but not encrypted. */
  public RefMessage toMessageWithoutKey() {
    RefMessage message = new RefMessage();
    message.hash = hash.bytes();
    message.sealedLength = sealedLength;
    message.plainLength = plainLength;
    message.fingerprint = fingerprint;
    message.unknownFields = unknownFields;
    return message;
  }

  public static Ref from(RefMessage message) {
    return from(message, new Secret(message.key));
  }

  /** For a message that was written without its key. */
  public static Ref from(RefMessage message, Secret key) {
    if (message.sealedLength > Limits.SEALED_BYTES || message.plainLength > Limits.INDEX_BYTES) {
      throw Decoding.malformed("an object is larger than the format allows");
    }
    return new Ref(
        Hash.fromBytes(message.hash),
        key,
        message.sealedLength,
        message.plainLength,
        message.fingerprint,
        message.unknownFields);
  }

  /** Whether the bytes have this reference's length and hash. */
  public boolean proves(byte[] sealed) {
    return sealed.length == sealedLength && Hash.of(sealed).equals(hash);
  }
}
