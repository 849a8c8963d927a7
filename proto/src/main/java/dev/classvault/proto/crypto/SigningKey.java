package dev.classvault.proto.crypto;

import java.util.Arrays;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 private key. */
public final class SigningKey {
  private final byte[] seed;
  private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];

  public SigningKey(Secret seed) {
    this.seed = seed.reveal();
    Ed25519.generatePublicKey(this.seed, 0, publicKey, 0);
  }

  public VerifyingKey verifyingKey() {
    return new VerifyingKey(publicKey);
  }

  /** Returns the signed object: header, payload, signature. */
  public byte[] sign(Kind kind, int format, byte[] payload) {
    byte[] object =
        Arrays.copyOf(
            kind.wrap(format, payload),
            Kind.HEADER_LENGTH + payload.length + Ed25519.SIGNATURE_SIZE);
    byte[] message = Signed.signingInput(kind, object);
    Ed25519.sign(
        seed,
        0,
        publicKey,
        0,
        message,
        0,
        message.length,
        object,
        object.length - Ed25519.SIGNATURE_SIZE);
    return object;
  }
}
