package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.util.List;

/**
 * The release that a channel names.
 *
 * @param release {@link ReleaseRecord#hash}
 * @param earlier ids of releases that the channel named before, latest first; its licenses may
 *     still read them
 */
public record Pointer(
    String app, String channel, long sequence, Hash release, List<String> earlier) {
  public String releaseId() {
    return release.prefix(Names.RELEASE_ID_DIGITS);
  }

  public boolean admits(String releaseId) {
    return releaseId().equals(releaseId) || earlier.contains(releaseId);
  }

  public byte[] sign(SigningKey releaseKey) {
    return releaseKey.sign(
        Kind.POINTER,
        new Message()
            .text(1, app)
            .text(2, channel)
            .number(3, sequence)
            .bytes(4, release.bytes())
            .texts(5, earlier)
            .encode());
  }

  static Pointer decode(byte[] payload) {
    Fields fields = new Fields(payload);
    return new Pointer(
        fields.text(1),
        fields.text(2),
        fields.number(3),
        Hash.fromBytes(fields.bytes(4)),
        fields.texts(5));
  }
}
