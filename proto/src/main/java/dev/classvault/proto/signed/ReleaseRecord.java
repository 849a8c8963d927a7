package dev.classvault.proto.signed;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.crypto.Sealed;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.release.ReleaseManifest;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.security.MessageDigest;
import java.time.Instant;

/**
 * The signed description of a release. It keeps its exact payload, whose hash is the release's
 * identity, so signing it again with another key changes no id.
 */
public final class ReleaseRecord {
  /** A new record, and the sealed manifest that it names. */
  public record Draft(ReleaseRecord release, Sealed manifest) {}

  private final byte[] payload;
  private final Fields fields;

  ReleaseRecord(byte[] payload) {
    this.payload = payload;
    this.fields = new Fields(payload);
  }

  /** Seals a manifest under the key of an epoch. */
  public static Draft draft(
      String app,
      String version,
      Instant created,
      int epoch,
      Secret epochKey,
      ReleaseManifest manifest,
      Hash catalog) {
    byte[] salt = Secret.random().reveal();
    Secret key = manifestKey(epochKey, salt);
    Sealed sealed = Sealed.sealWithSingleUseKey(Kind.MANIFEST, key, manifest.encode());
    byte[] payload =
        new Message()
            .text(1, app)
            .text(2, version)
            .number(3, created.toEpochMilli())
            .number(4, epoch)
            .bytes(5, sealed.ref().encodeWithoutKey())
            .bytes(6, salt)
            .bytes(7, commitment(key))
            .bytes(8, catalog.bytes())
            .number(9, manifest.format() == 1 ? 0 : manifest.format())
            .encode();
    return new Draft(new ReleaseRecord(payload), sealed);
  }

  /** The manifest with its key. GCM commits to no key, so the record does. */
  public Ref manifest(Secret epochKey) {
    Secret key = manifestKey(epochKey, fields.bytes(6));
    if (!MessageDigest.isEqual(commitment(key), fields.bytes(7))) {
      throw Failure.altered(
          "the key offered for release " + id() + " is not the one that it was sealed with.");
    }
    return Ref.decode(new Fields(fields.bytes(5)), key);
  }

  private static Secret manifestKey(Secret epochKey, byte[] salt) {
    return epochKey.derive("manifest key", salt);
  }

  private static byte[] commitment(Secret manifestKey) {
    return manifestKey.derive("key commitment").reveal();
  }

  public byte[] sign(SigningKey releaseKey) {
    return Kind.inFormat(format(), releaseKey.sign(Kind.RELEASE, payload));
  }

  /**
   * The header repeats it, so an older launcher refuses the record before it remembers anything of
   * the release, and runs again once the channel names one that it can.
   */
  int format() {
    return Math.max(1, fields.integer(9));
  }

  public Hash hash() {
    return Hash.of(payload);
  }

  public String id() {
    return hash().prefix(Names.RELEASE_ID_DIGITS);
  }

  public String app() {
    return fields.text(1);
  }

  public String version() {
    return fields.text(2);
  }

  public Instant created() {
    return Instant.ofEpochMilli(fields.number(3));
  }

  public int epoch() {
    return fields.integer(4);
  }

  public Hash manifestHash() {
    return Hash.fromBytes(new Fields(fields.bytes(5)).bytes(1));
  }

  public Hash catalog() {
    return Hash.fromBytes(fields.bytes(8));
  }
}
