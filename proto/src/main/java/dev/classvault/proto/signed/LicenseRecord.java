package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Grant;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * A license in the store. Its terms outrank those in the customer's file.
 *
 * @param grant null once the license is revoked
 * @param sequence 0 as issued, and higher after each change of the terms or a revocation
 */
public record LicenseRecord(LicenseTerms terms, @Nullable Grant grant, long sequence) {
  public boolean isRevoked() {
    return grant == null;
  }

  public byte[] sign(SigningKey licenseKey) {
    return licenseKey.sign(
        Kind.LICENSE_RECORD,
        new Message()
            .bytes(1, terms.encode())
            .present(2, grant == null ? null : grant.encode())
            .number(3, sequence)
            .encode());
  }

  /** For a payload that is verified: see {@code KeyList.license}. */
  public static LicenseRecord decode(byte[] payload) {
    Fields fields = new Fields(payload);
    return new LicenseRecord(
        LicenseTerms.decode(fields.bytes(1)),
        fields.has(2) ? Grant.decode(fields.bytes(2)) : null,
        fields.number(3));
  }
}
