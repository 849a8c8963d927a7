package dev.classvault.server.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** A certificate chain and its private key, which {@link #read} checks against each other. */
record TlsIdentity(List<X509Certificate> chain, PrivateKey key) {
  private static final String REMEDY =
      "Give a PEM certificate chain, the server's own first, and its unencrypted EC or RSA key.";

  static TlsIdentity read(Path chainFile, Path keyFile) {
    TlsIdentity identity = new TlsIdentity(chain(chainFile), key(keyFile));
    if (!identity.matches()) {
      throw Failure.setUp(
          "the key in " + keyFile + " is not that of the certificate in " + chainFile + ".",
          REMEDY);
    }
    return identity;
  }

  X509Certificate certificate() {
    return chain.get(0);
  }

  private static List<X509Certificate> chain(Path file) {
    List<X509Certificate> chain = new ArrayList<>();
    try {
      for (Object item : items(file)) {
        if (item instanceof X509CertificateHolder holder) {
          chain.add(new JcaX509CertificateConverter().getCertificate(holder));
        }
      }
    } catch (CertificateException e) {
      throw Failure.setUp(file + " holds a damaged certificate.", REMEDY);
    }
    if (chain.isEmpty()) {
      throw Failure.setUp(file + " holds no certificate.", REMEDY);
    }
    return chain;
  }

  private static PrivateKey key(Path file) {
    JcaPEMKeyConverter converter =
        new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
    try {
      for (Object item : items(file)) {
        if (item instanceof PrivateKeyInfo info) {
          return converter.getPrivateKey(info);
        }
        if (item instanceof PEMKeyPair pair) {
          return converter.getPrivateKey(pair.getPrivateKeyInfo());
        }
      }
    } catch (PEMException e) {
      throw Failure.setUp(file + " holds a key that Java cannot use.", REMEDY);
    }
    throw Failure.setUp(file + " holds no unencrypted private key.", REMEDY);
  }

  private static List<Object> items(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw Failure.setUp(
          "the TLS file " + file + " is missing, or this user cannot read it.",
          "Run `classvault init`, or name your own with --certificate and --key.");
    }
    List<Object> items = new ArrayList<>();
    try (PEMParser parser =
        new PEMParser(
            new StringReader(new String(Files.readAllBytes(file), UTF_8).replace("\ufeff", "")))) {
      for (Object item = parser.readObject(); item != null; item = parser.readObject()) {
        items.add(item);
      }
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      throw Failure.setUp(file + " is damaged or is not in PEM form.", REMEDY);
    }
    return items;
  }

  private boolean matches() {
    try {
      Signature signature =
          Signature.getInstance(
              key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
      signature.initSign(key);
      byte[] signed = signature.sign();
      signature.initVerify(certificate().getPublicKey());
      return signature.verify(signed);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }
}
