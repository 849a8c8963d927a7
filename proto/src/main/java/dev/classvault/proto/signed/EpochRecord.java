package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/**
 * An app's epoch numbers, which start at 1.
 *
 * @param current the epoch under which manifests are sealed
 * @param pending the epoch that grants reach: above {@code current} while a rotation runs
 * @param required nothing is sealed until {@code current} has reached it; 0 if the record's writer
 *     kept no account of revocations
 */
public record EpochRecord(String app, int current, int pending, int required) {
  /** With no account of revocations. */
  public EpochRecord(String app, int current, int pending) {
    this(app, current, pending, 0);
  }

  public boolean isRotationOwed() {
    return current < required;
  }

  /** With a rotation owed, to an epoch that no license has been granted. */
  public EpochRecord owingRotation() {
    return new EpochRecord(app, current, pending + 1, pending + 1);
  }

  /** With the higher of each number. */
  public EpochRecord atLeast(EpochRecord other) {
    return new EpochRecord(
        app,
        Math.max(current, other.current),
        Math.max(pending, other.pending),
        Math.max(required, other.required));
  }

  public byte[] sign(SigningKey key) {
    return key.sign(
        Kind.EPOCH,
        new Message()
            .text(1, app)
            .number(2, current)
            .number(3, pending)
            .number(4, required)
            .encode());
  }

  static EpochRecord decode(byte[] payload) {
    Fields fields = new Fields(payload);
    return new EpochRecord(fields.text(1), fields.integer(2), fields.integer(3), fields.integer(4));
  }
}
