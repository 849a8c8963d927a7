package dev.classvault.proto.trust;

import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.schema.VerifiedReleaseMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.UnknownFields;

/** A release whose chain was verified, with the key to its manifest. */
public record VerifiedRelease(
    String id, String version, Ref manifest, UnknownFields unknownFields) {
  public VerifiedRelease(String id, String version, Ref manifest) {
    this(id, version, manifest, UnknownFields.NONE);
  }

  VerifiedReleaseMessage toMessage() {
    VerifiedReleaseMessage message = new VerifiedReleaseMessage();
    message.id = id;
    message.version = version;
    message.manifest = manifest.toMessage();
    message.unknownFields = unknownFields;
    return message;
  }

  static VerifiedRelease from(VerifiedReleaseMessage message) {
    return new VerifiedRelease(
        message.id,
        message.version,
        Ref.from(Decoding.present(message.manifest)),
        message.unknownFields);
  }
}
