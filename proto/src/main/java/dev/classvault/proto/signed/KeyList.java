package dev.classvault.proto.signed;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.schema.KeyListMessage;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import java.util.ArrayList;
import java.util.List;

/** The keys that may sign releases and licenses. Every signed record is verified against it. */
public record KeyList(
    VerifyingKey rootKey,
    long sequence,
    List<VerifyingKey> releaseKeys,
    List<VerifyingKey> licenseKeys,
    UnknownFields unknownFields) {
  /** The first list of a root key. To change a stored one, use {@link #withKeys}. */
  public KeyList(
      VerifyingKey rootKey,
      long sequence,
      List<VerifyingKey> releaseKeys,
      List<VerifyingKey> licenseKeys) {
    this(rootKey, sequence, releaseKeys, licenseKeys, UnknownFields.NONE);
  }

  public KeyList withKeys(
      long newSequence, List<VerifyingKey> newReleaseKeys, List<VerifyingKey> newLicenseKeys) {
    return new KeyList(rootKey, newSequence, newReleaseKeys, newLicenseKeys, unknownFields);
  }

  public static KeyList verify(byte[] object, VerifyingKey rootKey) {
    KeyListMessage message =
        Message.parse(new KeyListMessage(), Signed.verify(Kind.KEY_LIST, object, List.of(rootKey)));
    return new KeyList(
        rootKey,
        message.sequence,
        keys(message.releaseKeys),
        keys(message.licenseKeys),
        message.unknownFields);
  }

  /** The root key that a list states. It is untrusted until it is compared with a pinned key. */
  public static VerifyingKey claimedRootKey(byte[] object) {
    byte[] payload = Signed.unverifiedPayload(Kind.KEY_LIST, object);
    return new VerifyingKey(Message.parse(new KeyListMessage(), payload).rootKey);
  }

  private static List<VerifyingKey> keys(List<byte[]> values) {
    List<VerifyingKey> keys = new ArrayList<>();
    for (byte[] value : values) {
      keys.add(new VerifyingKey(value));
    }
    return keys;
  }

  public byte[] sign(SigningKey root) {
    KeyListMessage message = new KeyListMessage();
    message.rootKey = rootKey.bytes();
    message.sequence = sequence;
    releaseKeys.forEach(key -> message.releaseKeys.add(key.bytes()));
    licenseKeys.forEach(key -> message.licenseKeys.add(key.bytes()));
    message.unknownFields = unknownFields;
    return root.sign(Kind.KEY_LIST, Kind.FIRST_FORMAT, message.encode());
  }

  /** Verifies an object against the keys that may sign its kind, and returns its payload. */
  public byte[] payload(Kind kind, byte[] object) {
    List<VerifyingKey> keys = new ArrayList<>();
    if (kind == Kind.RELEASE || kind == Kind.POINTER || kind == Kind.EPOCH) {
      keys.addAll(releaseKeys);
    }
    if (kind == Kind.LICENSE_TERMS || kind == Kind.LICENSE_RECORD || kind == Kind.EPOCH) {
      keys.addAll(licenseKeys);
    }
    return Signed.verify(kind, object, keys);
  }

  public Pointer pointer(byte[] object, String app, String channel) {
    Pointer pointer = Pointer.decode(payload(Kind.POINTER, object));
    if (!pointer.app().equals(app) || !pointer.channel().equals(channel)) {
      throw Failure.altered(
          "the channel pointer is for "
              + pointer.app()
              + "/"
              + pointer.channel()
              + ", not "
              + app
              + "/"
              + channel
              + ".");
    }
    return pointer;
  }

  public ReleaseRecord release(byte[] object, String app, String id) {
    ReleaseRecord release = new ReleaseRecord(payload(Kind.RELEASE, object));
    Kind.RELEASE.requireFormat(release.format(), object);
    if (!release.app().equals(app) || !release.id().equals(id)) {
      throw Failure.altered(
          "the record of another release was offered as " + id + " of " + app + ".");
    }
    return release;
  }

  public EpochRecord epoch(byte[] object, String app) {
    EpochRecord epoch = EpochRecord.decode(payload(Kind.EPOCH, object));
    if (!epoch.app().equals(app)) {
      throw Failure.altered("the epoch record is for " + epoch.app() + ", not " + app + ".");
    }
    return epoch;
  }

  public LicenseRecord license(byte[] object, String id) {
    LicenseRecord license = LicenseRecord.decode(payload(Kind.LICENSE_RECORD, object));
    Kind.LICENSE_RECORD.requireFormat(license.terms().format(), object);
    if (!license.terms().id().equals(id)) {
      throw Failure.altered("the record of another license was offered as " + id + ".");
    }
    return license;
  }
}
