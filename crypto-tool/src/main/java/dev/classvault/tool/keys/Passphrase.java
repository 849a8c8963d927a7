package dev.classvault.tool.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;

/**
 * Derives keys from a passphrase with Argon2id. The passphrase is requested at most once, on first
 * use.
 */
public final class Passphrase {
  // RFC 9106's choice for machines with little memory. These are part of format 1.
  private static final int MEMORY_KIB = 64 << 10;
  private static final int PASSES = 3;
  private static final int LANES = 4;

  private final Supplier<String> source;
  private final Map<Hash, Secret> keysBySalt = new HashMap<>();
  private byte @Nullable [] text;
  private byte @Nullable [] salt;

  public Passphrase(Supplier<String> source) {
    this.source = source;
  }

  /**
   * One salt for all files that are encrypted together, so that decrypting them takes one
   * derivation.
   */
  synchronized byte[] salt() {
    if (salt == null) {
      salt = Secret.random().reveal();
    }
    return salt;
  }

  synchronized Secret key(byte[] fileSalt) {
    return keysBySalt.computeIfAbsent(
        Hash.of(fileSalt),
        unused -> {
          Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
          argon2.init(
              new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                  .withSalt(fileSalt)
                  .withMemoryAsKB(MEMORY_KIB)
                  .withIterations(PASSES)
                  .withParallelism(LANES)
                  .build());
          byte[] key = new byte[Secret.LENGTH];
          argon2.generateBytes(text(), key);
          return new Secret(key);
        });
  }

  private byte[] text() {
    if (text == null) {
      String typed = source.get();
      if (typed.isEmpty() || typed.indexOf('\uFFFD') >= 0) {
        throw Failure.usage(
            "the passphrase is empty, or has characters that this locale cannot read.",
            "Give another, or set LC_ALL to a UTF-8 locale.");
      }
      text = Normalizer.normalize(typed, Normalizer.Form.NFC).getBytes(UTF_8);
    }
    return text;
  }
}
