package dev.classvault.proto.signed;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.ArrayList;
import java.util.List;

/** Which keys may sign releases and which licenses. Every signed record is verified through it. */
public record KeyList(
    VerifyingKey rootKey,
    long sequence,
    List<VerifyingKey> releaseKeys,
    List<VerifyingKey> licenseKeys) {

  public static KeyList verify(byte[] object, VerifyingKey rootKey) {
    Fields fields = new Fields(Signed.verify(Kind.KEY_LIST, object, List.of(rootKey)));
    return new KeyList(rootKey, fields.number(2), keys(fields.all(3)), keys(fields.all(4)));
  }

  /** The root key that a list names. It proves nothing until it is compared with a pinned one. */
  public static VerifyingKey claimedRootKey(byte[] object) {
    return new VerifyingKey(new Fields(Signed.unverifiedPayload(Kind.KEY_LIST, object)).bytes(1));
  }

  private static List<VerifyingKey> keys(List<byte[]> values) {
    List<VerifyingKey> keys = new ArrayList<>();
    for (byte[] value : values) {
      keys.add(new VerifyingKey(value));
    }
    return keys;
  }

  public byte[] sign(SigningKey root) {
    Message message = new Message().bytes(1, rootKey.bytes()).number(2, sequence);
    releaseKeys.forEach(key -> message.present(3, key.bytes()));
    licenseKeys.forEach(key -> message.present(4, key.bytes()));
    return root.sign(Kind.KEY_LIST, message.encode());
  }

  /** The payload of a signed object, if a key that may sign its kind did. */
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
    if (release.format() != Kind.formatOf(object)) {
      throw Failure.altered("the header of the release record was altered.");
    }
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
    if (!license.terms().id().equals(id)) {
      throw Failure.altered("the record of another license was offered as " + id + ".");
    }
    return license;
  }
}
