package dev.classvault.proto.trust;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/**
 * An app's epoch numbers, which start at 1.
 *
 * @param current the epoch under which manifests are sealed
 * @param pending the epoch that grants reach: above {@code current} while a rotation runs
 */
public record EpochRecord(String app, int current, int pending) {
  public byte[] sign(SigningKey key) {
    return key.sign(
        Kind.EPOCH, new Message().text(1, app).number(2, current).number(3, pending).encode());
  }

  static EpochRecord decode(byte[] payload) {
    Fields fields = new Fields(payload);
    return new EpochRecord(fields.text(1), fields.integer(2), fields.integer(3));
  }
}
