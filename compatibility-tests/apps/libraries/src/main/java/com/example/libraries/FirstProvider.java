package com.example.libraries;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Security;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Puts Bouncy Castle ahead of the JDK's providers, where TLS and ciphers will pick it up. */
final class FirstProvider {
  private FirstProvider() {}

  /** The provider that the JVM now prefers, and its GCM tag of nothing under an all-zero key. */
  static String encrypt() throws GeneralSecurityException {
    Security.insertProviderAt(new BouncyCastleProvider(), 1);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(new byte[16], "AES"),
        new GCMParameterSpec(128, new byte[12]));
    return cipher.getProvider().getName() + " " + HexFormat.of().formatHex(cipher.doFinal());
  }

  /** The SHA-256 of the file that the provider says it came from, which some JDKs verify. */
  static String jarDigest() throws GeneralSecurityException, IOException, URISyntaxException {
    var source = BouncyCastleProvider.class.getProtectionDomain().getCodeSource();
    byte[] jar = Files.readAllBytes(Path.of(source.getLocation().toURI()));
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(jar));
  }
}
