package dev.classvault.tool.tls;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcECContentSignerBuilder;
import org.bouncycastle.util.BigIntegers;
import org.bouncycastle.util.IPAddress;

/** Issues X.509 certificates with an ECDSA P-256 key. Keys are passed as their private scalar. */
public final class CertificateAuthority {
  private static final ECNamedDomainParameters CURVE =
      new ECNamedDomainParameters(
          SECObjectIdentifiers.secp256r1, CustomNamedCurves.getByName("secp256r1"));
  private static final AlgorithmIdentifier ALGORITHM =
      new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
  private static final AlgorithmIdentifier DIGEST =
      new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256);

  /** RFC 5280's date for "no expiry". Licenses embed the CA certificate, and may never expire. */
  private static final Instant NO_END = Instant.parse("9999-12-31T23:59:59Z");

  /** Tolerates a customer's clock that is slow. */
  private static final Duration BACKDATING = Duration.ofDays(7);

  private final Secret key;
  private final byte[] keyId;
  private final X500Name name;

  public CertificateAuthority(Secret key) throws IOException {
    this.key = key;
    // Licenses pin the first certificate, so the key id and the name must never change for a key.
    this.keyId = Arrays.copyOf(Hash.of(publicKey(key).getEncoded()).bytes(), 20);
    this.name = new X500Name("CN=classvault authority " + HexFormat.of().formatHex(keyId, 0, 8));
  }

  public static Secret newKey() {
    ECKeyPairGenerator generator = new ECKeyPairGenerator();
    generator.init(new ECKeyGenerationParameters(CURVE, new SecureRandom()));
    BigInteger scalar = ((ECPrivateKeyParameters) generator.generateKeyPair().getPrivate()).getD();
    return new Secret(BigIntegers.asUnsignedByteArray(Secret.LENGTH, scalar));
  }

  /** Returns a self-signed CA certificate, as DER. */
  public byte[] selfSignedCertificate(Instant now) throws IOException {
    return sign(
        builder(name, key, now, NO_END)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign))
            .addExtension(Extension.subjectKeyIdentifier, false, new SubjectKeyIdentifier(keyId)));
  }

  /** Whether a certificate names this authority as its issuer. */
  boolean issued(X509Certificate certificate) {
    return name.equals(X500Name.getInstance(certificate.getIssuerX500Principal().getEncoded()));
  }

  byte[] serverCertificate(Secret serverKey, List<String> hosts, Instant now, Instant end)
      throws IOException {
    GeneralName[] names =
        hosts.stream()
            .map(
                host ->
                    new GeneralName(
                        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName,
                        host))
            .toArray(GeneralName[]::new);
    return sign(
        builder(new X500Name("CN=classvault server"), serverKey, now, end)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(
                Extension.extendedKeyUsage,
                false,
                new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
            .addExtension(
                Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(keyId)));
  }

  private X509v3CertificateBuilder builder(
      X500Name subject, Secret subjectKey, Instant now, Instant end) throws IOException {
    return new X509v3CertificateBuilder(
        name,
        new BigInteger(127, new SecureRandom()),
        Date.from(now.minus(BACKDATING)),
        Date.from(end),
        Locale.ROOT,
        subject,
        publicKey(subjectKey));
  }

  private byte[] sign(X509v3CertificateBuilder certificate) throws IOException {
    try {
      return certificate
          .build(new BcECContentSignerBuilder(ALGORITHM, DIGEST).build(privateKey(key)))
          .getEncoded();
    } catch (OperatorCreationException e) {
      throw new IllegalStateException("Bouncy Castle lacks ECDSA with SHA-256", e);
    }
  }

  static byte[] pkcs8(Secret key) throws IOException {
    return PrivateKeyInfoFactory.createPrivateKeyInfo(privateKey(key)).getEncoded();
  }

  private static ECPrivateKeyParameters privateKey(Secret key) {
    return new ECPrivateKeyParameters(new BigInteger(1, key.reveal()), CURVE);
  }

  private static SubjectPublicKeyInfo publicKey(Secret key) throws IOException {
    return SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
        new ECPublicKeyParameters(
            new FixedPointCombMultiplier().multiply(CURVE.getG(), privateKey(key).getD()), CURVE));
  }
}
