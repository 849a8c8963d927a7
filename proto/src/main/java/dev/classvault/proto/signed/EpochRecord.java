package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.schema.EpochRecordMessage;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;

/**
 * An app's epoch numbers, which start at 1. A key rotation starts a new epoch.
 *
 * @param current the epoch whose key seals new manifests
 * @param pending the highest epoch in any grant; above {@code current} during a rotation
 * @param required no release may be sealed while {@code current} is below it; 0 if the record's
 *     writer did not track revocations
 */
public record EpochRecord(
    String app, int current, int pending, int required, UnknownFields unknownFields) {
  public EpochRecord(String app, int current, int pending, int required) {
    this(app, current, pending, required, UnknownFields.NONE);
  }

  /** Lower bounds to pass to {@link #atLeast}, which require no rotation. */
  public EpochRecord(String app, int current, int pending) {
    this(app, current, pending, 0);
  }

  /** Whether a rotation must finish before the next release is sealed. */
  public boolean isRotationOwed() {
    return current < required;
  }

  /** A copy that requires a rotation, to an epoch that no license has been granted. */
  public EpochRecord owingRotation() {
    return new EpochRecord(app, current, pending + 1, pending + 1, unknownFields);
  }

  /** The higher of each number, with the unknown fields of whichever record has any. */
  public EpochRecord atLeast(EpochRecord other) {
    return new EpochRecord(
        app,
        Math.max(current, other.current),
        Math.max(pending, other.pending),
        Math.max(required, other.required),
        unknownFields.isEmpty() ? other.unknownFields : unknownFields);
  }

  public byte[] sign(SigningKey key) {
    EpochRecordMessage message = new EpochRecordMessage();
    message.app = app;
    message.current = current;
    message.pending = pending;
    message.required = required;
    message.unknownFields = unknownFields;
    return key.sign(Kind.EPOCH, Kind.FIRST_FORMAT, message.encode());
  }

  static EpochRecord decode(byte[] payload) {
    EpochRecordMessage message = Message.parse(new EpochRecordMessage(), payload);
    return new EpochRecord(
        message.app, message.current, message.pending, message.required, message.unknownFields);
  }
}
