package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.schema.PointerMessage;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import java.util.List;

/**
 * The current release of a channel.
 *
 * @param release the value of {@link ReleaseRecord#hash}
 * @param earlier ids of the channel's previous releases, latest first; its licenses may still
 *     download them
 */
public record Pointer(
    String app,
    String channel,
    long sequence,
    Hash release,
    List<String> earlier,
    UnknownFields unknownFields) {
  /** The first pointer of a channel. To change a stored one, use {@link #withRelease}. */
  public Pointer(String app, String channel, long sequence, Hash release, List<String> earlier) {
    this(app, channel, sequence, release, earlier, UnknownFields.NONE);
  }

  public Pointer withRelease(long newSequence, Hash newRelease, List<String> newEarlier) {
    return new Pointer(app, channel, newSequence, newRelease, newEarlier, unknownFields);
  }

  public String releaseId() {
    return release.prefix(Names.RELEASE_ID_DIGITS);
  }

  public boolean admits(String releaseId) {
    return releaseId().equals(releaseId) || earlier.contains(releaseId);
  }

  public byte[] sign(SigningKey releaseKey) {
    PointerMessage message = new PointerMessage();
    message.app = app;
    message.channel = channel;
    message.sequence = sequence;
    message.release = release.bytes();
    message.earlier.addAll(earlier);
    message.unknownFields = unknownFields;
    return releaseKey.sign(Kind.POINTER, Kind.FIRST_FORMAT, message.encode());
  }

  static Pointer decode(byte[] payload) {
    PointerMessage message = Message.parse(new PointerMessage(), payload);
    return new Pointer(
        message.app,
        message.channel,
        message.sequence,
        Hash.fromBytes(message.release),
        message.earlier,
        message.unknownFields);
  }
}
