package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.schema.LicenseRecordMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;
import org.jspecify.annotations.Nullable;

/**
 * A license in the store. Its terms override those in the customer's license file.
 *
 * @param grant null once the license is revoked
 * @param sequence 0 as issued, and higher after each change of the terms or a revocation
 */
public record LicenseRecord(
    LicenseTerms terms, @Nullable Grant grant, long sequence, UnknownFields unknownFields) {
  /** A new license. To change a stored one, use the {@code with} methods. */
  public LicenseRecord(LicenseTerms terms, @Nullable Grant grant, long sequence) {
    this(terms, grant, sequence, UnknownFields.NONE);
  }

  public boolean isRevoked() {
    return grant == null;
  }

  /** Whether the record or any part of it has fields that this version does not know. */
  public boolean hasUnknownFields() {
    return !unknownFields.isEmpty()
        || !terms.unknownFields().isEmpty()
        || (grant != null && !grant.unknownFields().isEmpty());
  }

  public LicenseRecord withTerms(LicenseTerms newTerms, long newSequence) {
    return new LicenseRecord(newTerms, grant, newSequence, unknownFields);
  }

  /** A copy with other wrapped keys. The grant keeps its unknown fields. */
  public LicenseRecord withGrant(Grant keys) {
    UnknownFields kept = (grant == null ? keys : grant).unknownFields();
    Grant newGrant = new Grant(keys.epoch(), keys.encapsulation(), keys.ciphertext(), kept);
    return new LicenseRecord(terms, newGrant, sequence, unknownFields);
  }

  public LicenseRecord revoked(long newSequence) {
    return new LicenseRecord(terms, null, newSequence, unknownFields);
  }

  public byte[] sign(SigningKey licenseKey) {
    LicenseRecordMessage message = new LicenseRecordMessage();
    message.terms = terms.toMessage();
    message.grant = grant == null ? null : grant.toMessage();
    message.sequence = sequence;
    message.unknownFields = unknownFields;
    return licenseKey.sign(Kind.LICENSE_RECORD, terms.format(), message.encode());
  }

  /** Decodes a payload whose signature is verified: see {@link KeyList#license}. */
  static LicenseRecord decode(byte[] payload) {
    LicenseRecordMessage message = Message.parse(new LicenseRecordMessage(), payload);
    return new LicenseRecord(
        LicenseTerms.from(Decoding.present(message.terms)),
        message.grant == null ? null : Grant.from(message.grant),
        message.sequence,
        message.unknownFields);
  }
}
