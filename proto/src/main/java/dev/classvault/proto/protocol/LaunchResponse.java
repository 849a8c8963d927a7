package dev.classvault.proto.protocol;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/**
 * All that a launch needs, in one response: stored objects byte for byte, none verified yet.
 *
 * @param manifest empty if the client said that it has this release
 * @param serverTime seconds since 1970; in a bundle, when it was made
 */
public record LaunchResponse(
    byte[] keyList,
    byte[] license,
    byte[] pointer,
    byte[] release,
    byte[] manifest,
    long serverTime) {

  /** Equal for two responses with the same signed records, which need verifying only once. */
  public Hash digest() {
    return Hash.of(signedRecords().encode());
  }

  private Message signedRecords() {
    return new Message().bytes(1, keyList).bytes(2, license).bytes(3, pointer).bytes(4, release);
  }

  public byte[] encode() {
    return Kind.LAUNCH.wrap(signedRecords().bytes(5, manifest).number(6, serverTime).encode());
  }

  public static LaunchResponse decode(byte[] object) {
    Fields fields = new Fields(Kind.LAUNCH.unwrap(object));
    return new LaunchResponse(
        fields.bytes(1),
        fields.bytes(2),
        fields.bytes(3),
        fields.bytes(4),
        fields.bytes(5),
        fields.seconds(6));
  }
}
