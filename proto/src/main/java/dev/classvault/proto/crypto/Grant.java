package dev.classvault.proto.crypto;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.schema.GrantMessage;
import dev.classvault.proto.wire.UnknownFields;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.hpke.HPKE;

/** An app's epoch keys, from the first to {@code epoch}, wrapped with HPKE for one license. */
public record Grant(
    int epoch, byte[] encapsulation, byte[] ciphertext, UnknownFields unknownFields) {
  private static final String LABEL = "grant";

  public Grant(int epoch, byte[] encapsulation, byte[] ciphertext) {
    this(epoch, encapsulation, ciphertext, UnknownFields.NONE);
  }

  /** The recipient's HPKE public key, derived from a license's secret. */
  public static byte[] publicKey(Secret licenseSecret) {
    HPKE hpke = hpke();
    return hpke.serializePublicKey(keyPair(hpke, licenseSecret).getPublic());
  }

  /** The token hash is the associated data, which binds the grant to one license. */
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

  public GrantMessage toMessage() {
    GrantMessage message = new GrantMessage();
    message.epoch = epoch;
    message.encapsulation = encapsulation;
    message.ciphertext = ciphertext;
    message.unknownFields = unknownFields;
    return message;
  }

  public static Grant from(GrantMessage message) {
    return new Grant(
        message.epoch, message.encapsulation, message.ciphertext, message.unknownFields);
  }
}
