package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;

/** An app's epoch keys, from the first to {@code epoch}, wrapped with HPKE for one license. */
public record Grant(int epoch, byte[] encapsulation, byte[] ciphertext) {
  private static final String LABEL = "grant";

  /** The public key to wrap for, given a license's secret. */
  public static byte[] publicKey(Secret licenseSecret) {
    HPKE hpke = hpke();
    return hpke.serializePublicKey(keyPair(hpke, licenseSecret).getPublic());
  }

  /** Binds the grant to the license by its token hash. */
  public static Grant wrap(List<Secret> epochKeys, byte[] publicKey, Hash tokenHash) {
    ByteBuffer joined = ByteBuffer.allocate(epochKeys.size() * Secret.LENGTH);
    for (Secret key : epochKeys) {
      joined.put(key.reveal());
    }
    HPKE hpke = hpke();
    try {
      byte[][] sealed =
          hpke.seal(
              hpke.deserializePublicKey(publicKey),
              Secret.label(LABEL),
              tokenHash.bytes(),
              joined.array(),
              null,
              null,
              null);
      return new Grant(epochKeys.size(), sealed[1], sealed[0]);
    } catch (InvalidCipherTextException e) {
      throw new IllegalStateException(e);
    }
  }

  public Secret unwrap(int wanted, Secret licenseSecret, Hash tokenHash) {
    HPKE hpke = hpke();
    byte[] joined;
    try {
      joined =
          hpke.open(
              encapsulation,
              keyPair(hpke, licenseSecret),
              Secret.label(LABEL),
              tokenHash.bytes(),
              ciphertext,
              null,
              null,
              null);
    } catch (InvalidCipherTextException | IllegalArgumentException | IllegalStateException e) {
      throw Failure.altered("the grant was altered: it does not open with this license.");
    }
    if (wanted < 1 || wanted > joined.length / Secret.LENGTH) {
      throw Failure.refused(
          "this license has no key for the release, which was published after a key rotation.",
          "Ask the publisher to renew the license.");
    }
    return new Secret(
        Arrays.copyOfRange(joined, (wanted - 1) * Secret.LENGTH, wanted * Secret.LENGTH));
  }

  private static HPKE hpke() {
    return new HPKE(
        HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_AES_GCM256);
  }

  private static AsymmetricCipherKeyPair keyPair(HPKE hpke, Secret licenseSecret) {
    return hpke.deriveKeyPair(licenseSecret.derive("grant key").reveal());
  }

  public byte[] encode() {
    return new Message().number(1, epoch).bytes(2, encapsulation).bytes(3, ciphertext).encode();
  }

  public static Grant decode(byte[] message) {
    Fields fields = new Fields(message);
    return new Grant(fields.integer(1), fields.bytes(2), fields.bytes(3));
  }
}
