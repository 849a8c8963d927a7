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
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.bouncycastle.util.IPAddress;

/** Signs X.509 certificates with an ECDSA P-256 key. A key is its private scalar. */
public final class CertificateAuthority {
  private static final ECNamedDomainParameters CURVE =
      new ECNamedDomainParameters(
          SECObjectIdentifiers.secp256r1, CustomNamedCurves.getByName("secp256r1"));
  private static final AlgorithmIdentifier ALGORITHM =
      new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);

  /** RFC 5280's date for no expiry: licenses carry the authority, and may last for ever. */
  private static final Instant NO_END = Instant.parse("9999-12-31T23:59:59Z");

  /** Allows for a customer's clock that is behind. */
  private static final Duration BACKDATING = Duration.ofDays(7);

  private final Secret key;
  private final byte[] keyId;
  private final X500Name name;

  public CertificateAuthority(Secret key) throws IOException {
    this.key = key;
    this.keyId = Arrays.copyOf(Hash.of(publicKey(key).getEncoded()).bytes(), 20);
    this.name = new X500Name("CN=classvault authority " + HexFormat.of().formatHex(keyId, 0, 8));
  }

  public static Secret newKey() {
    ECKeyPairGenerator generator = new ECKeyPairGenerator();
    generator.init(new ECKeyGenerationParameters(CURVE, new SecureRandom()));
    BigInteger scalar = ((ECPrivateKeyParameters) generator.generateKeyPair().getPrivate()).getD();
    return new Secret(BigIntegers.asUnsignedByteArray(Secret.LENGTH, scalar));
  }

  /** Its own certificate, as DER. */
  public byte[] certifyItself(Instant now) throws IOException {
    ExtensionsGenerator extensions = new ExtensionsGenerator();
    extensions.addExtension(Extension.basicConstraints, true, new BasicConstraints(0));
    extensions.addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
    extensions.addExtension(Extension.subjectKeyIdentifier, false, new SubjectKeyIdentifier(keyId));
    return certify(name, key, now, NO_END, extensions);
  }

  /** Whether a certificate names this authority as its issuer. */
  boolean issued(X509Certificate certificate) {
    return name.equals(X500Name.getInstance(certificate.getIssuerX500Principal().getEncoded()));
  }

  byte[] certifyServer(Secret serverKey, List<String> hosts, Instant now, Instant end)
      throws IOException {
    GeneralName[] names =
        hosts.stream()
            .map(
                host ->
                    new GeneralName(
                        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName,
                        host))
            .toArray(GeneralName[]::new);
    ExtensionsGenerator extensions = new ExtensionsGenerator();
    extensions.addExtension(Extension.basicConstraints, true, new BasicConstraints(false));
    extensions.addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature));
    extensions.addExtension(
        Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth));
    extensions.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
    extensions.addExtension(
        Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(keyId));
    return certify(new X500Name("CN=classvault server"), serverKey, now, end, extensions);
  }

  private byte[] certify(
      X500Name subject, Secret subjectKey, Instant now, Instant end, ExtensionsGenerator extensions)
      throws IOException {
    V3TBSCertificateGenerator generator = new V3TBSCertificateGenerator();
    generator.setSerialNumber(new ASN1Integer(new BigInteger(127, new SecureRandom())));
    generator.setSignature(ALGORITHM);
    generator.setIssuer(name);
    generator.setSubject(subject);
    generator.setStartDate(new Time(Date.from(now.minus(BACKDATING)), Locale.ROOT));
    generator.setEndDate(new Time(Date.from(end), Locale.ROOT));
    generator.setSubjectPublicKeyInfo(publicKey(subjectKey));
    generator.setExtensions(extensions.generate());
    TBSCertificate body = generator.generateTBSCertificate();

    DSADigestSigner signer =
        new DSADigestSigner(
            new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest())), new SHA256Digest());
    signer.init(true, privateKey(key));
    byte[] signed = body.getEncoded(ASN1Encoding.DER);
    signer.update(signed, 0, signed.length);
    return new DERSequence(
            new ASN1Encodable[] {body, ALGORITHM, new DERBitString(signer.generateSignature())})
        .getEncoded(ASN1Encoding.DER);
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
