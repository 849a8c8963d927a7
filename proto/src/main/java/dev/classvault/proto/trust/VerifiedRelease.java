package dev.classvault.proto.trust;

import dev.classvault.proto.crypto.Ref;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/** A release whose chain was verified, with the key to its manifest. */
public record VerifiedRelease(String id, String version, Ref manifest) {
  public byte[] encode() {
    return new Message().text(1, id).text(2, version).bytes(3, manifest.encode()).encode();
  }

  public static VerifiedRelease decode(byte[] message) {
    Fields fields = new Fields(message);
    return new VerifiedRelease(fields.text(1), fields.text(2), Ref.decode(fields.bytes(3)));
  }
}
