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
import dev.classvault.proto.schema.RefMessage;
import dev.classvault.proto.schema.ReleaseRecordMessage;
import dev.classvault.proto.wire.Decoding;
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
  private final ReleaseRecordMessage message;

  ReleaseRecord(byte[] payload) {
    this.payload = payload;
    this.message = Message.parse(new ReleaseRecordMessage(), payload);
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
    ReleaseRecordMessage message = new ReleaseRecordMessage();
    message.app = app;
    message.version = version;
    message.catalog = catalog.bytes();
    message.format = manifest.format() == Kind.FIRST_FORMAT ? 0 : manifest.format();
    return seal(message, created, epoch, epochKey, manifest.encode());
  }

  /**
   * The same release under the key of another epoch, with any fields that this version does not
   * know.
   *
   * @param manifest the decrypted payload of this release's manifest
   */
  public Draft resealed(Instant created, int epoch, Secret epochKey, byte[] manifest) {
    return seal(
        Message.parse(new ReleaseRecordMessage(), payload), created, epoch, epochKey, manifest);
  }

  private static Draft seal(
      ReleaseRecordMessage message, Instant created, int epoch, Secret epochKey, byte[] manifest) {
    message.createdMillis = created.toEpochMilli();
    message.epoch = epoch;
    message.salt = Secret.random().reveal();
    Secret key = manifestKey(epochKey, message.salt);
    message.keyCommitment = commitment(key);
    Sealed sealed = Sealed.sealWithSingleUseKey(Kind.MANIFEST, key, manifest);
    RefMessage ref = sealed.ref().toMessageWithoutKey();
    if (message.manifest != null) {
      ref.unknownFields = message.manifest.unknownFields;
    }
    message.manifest = ref;
    return new Draft(new ReleaseRecord(message.encode()), sealed);
  }

  /**
   * The reference to the manifest, with its key. AES-GCM is not key-committing, so the key is
   * checked against the commitment in this record.
   */
  public Ref manifest(Secret epochKey) {
    Secret key = manifestKey(epochKey, message.salt);
    if (!MessageDigest.isEqual(commitment(key), message.keyCommitment)) {
      throw Failure.altered(
          "the key offered for release " + id() + " is not the one that it was sealed with.");
    }
    return Ref.from(Decoding.present(message.manifest), key);
  }

  private static Secret manifestKey(Secret epochKey, byte[] salt) {
    return epochKey.derive("manifest key", salt);
  }

  private static byte[] commitment(Secret manifestKey) {
    return manifestKey.derive("key commitment").reveal();
  }

  public byte[] sign(SigningKey releaseKey) {
    return releaseKey.sign(Kind.RELEASE, format(), payload);
  }

  /**
   * The format of the release. The record's header states it too, so an older launcher refuses the
   * record before it caches anything, and works again once the channel has a release that it can
   * run.
   */
  int format() {
    return Math.max(Kind.FIRST_FORMAT, message.format);
  }

  public Hash hash() {
    return Hash.of(payload);
  }

  public String id() {
    return hash().prefix(Names.RELEASE_ID_DIGITS);
  }

  public String app() {
    return message.app;
  }

  public String version() {
    return message.version;
  }

  public Instant created() {
    return Instant.ofEpochMilli(message.createdMillis);
  }

  public int epoch() {
    return message.epoch;
  }

  public Hash manifestHash() {
    return Hash.fromBytes(Decoding.present(message.manifest).hash);
  }

  public Hash catalog() {
    return Hash.fromBytes(message.catalog);
  }
}
