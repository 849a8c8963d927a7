package dev.classvault.proto.protocol;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.schema.LaunchResponseMessage;
import dev.classvault.proto.wire.Decoding;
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

  /** A hash of the signed records alone. A client need not verify the same records twice. */
  public Hash digest() {
    return Hash.of(signedRecords().encode());
  }

  private LaunchResponseMessage signedRecords() {
    LaunchResponseMessage message = new LaunchResponseMessage();
    message.keyList = keyList;
    message.license = license;
    message.pointer = pointer;
    message.release = release;
    return message;
  }

  public byte[] encode() {
    LaunchResponseMessage message = signedRecords();
    message.manifest = manifest;
    message.serverTime = serverTime;
    return Kind.LAUNCH.wrap(message.encode());
  }

  public static LaunchResponse decode(byte[] object) {
    LaunchResponseMessage message =
        Message.parse(new LaunchResponseMessage(), Kind.LAUNCH.unwrap(object));
    return new LaunchResponse(
        message.keyList,
        message.license,
        message.pointer,
        message.release,
        message.manifest,
        Decoding.seconds(message.serverTime));
  }
}
