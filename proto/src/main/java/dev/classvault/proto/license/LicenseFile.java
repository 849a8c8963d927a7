package dev.classvault.proto.license;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.schema.LicenseFileMessage;
import dev.classvault.proto.schema.LicenseTermsMessage;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Limits;
import dev.classvault.proto.wire.Message;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** A customer's license: the key list, the signed terms, and the one secret. */
public final class LicenseFile {
  /** The environment variable that names a license file, or holds its text. */
  public static final String VARIABLE = "CLASSVAULT_LICENSE";

  private final String name;

  /**
   * The bytes inside the armor, exactly as issued, with any fields that this version does not know.
   */
  private final byte[] object;

  private final byte[] keyList;
  private final byte[] signedTerms;
  private final Secret secret;
  private final VerifyingKey rootKey;
  private final LicenseTerms terms;

  private LicenseFile(String name, byte[] object) {
    LicenseFileMessage message =
        Message.parse(new LicenseFileMessage(), Kind.LICENSE_FILE.unwrap(object));
    this.name = name;
    this.object = object;
    this.keyList = message.keyList;
    this.signedTerms = message.terms;
    this.secret = new Secret(message.secret);
    this.rootKey = KeyList.claimedRootKey(keyList);
    this.terms = decodeTerms();
    Kind.LICENSE_TERMS.requireFormat(terms.format(), signedTerms);
    Kind.LICENSE_FILE.requireFormat(terms.format(), object);
  }

  private LicenseTerms decodeTerms() {
    byte[] payload = Signed.unverifiedPayload(Kind.LICENSE_TERMS, signedTerms);
    try {
      return LicenseTerms.from(Message.parse(new LicenseTermsMessage(), payload));
    } catch (Failure.SetUp unsupported) {
      // Damage can look like an unsupported term. Only the signature tells them apart.
      verifySignatures();
      throw unsupported;
    }
  }

  private void verifySignatures() {
    KeyList.verify(keyList, rootKey).payload(Kind.LICENSE_TERMS, signedTerms);
  }

  public static LicenseFile create(
      byte[] signedKeyList, LicenseTerms terms, SigningKey licenseKey, Secret secret) {
    LicenseFileMessage message = new LicenseFileMessage();
    message.keyList = signedKeyList;
    message.terms = licenseKey.sign(Kind.LICENSE_TERMS, terms.format(), terms.toMessage().encode());
    message.secret = secret.reveal();
    return new LicenseFile(terms.id(), Kind.LICENSE_FILE.wrap(terms.format(), message.encode()));
  }

  /** Reads a file without checking its signatures: see {@link #verifiedTerms}. */
  public static LicenseFile read(Path file) {
    return read(file.toFile());
  }

  /** Error messages never echo a file name that might be a license's text. */
  private static LicenseFile read(File file) {
    // On Java 17 a FileInputStream's own readNBytes seeks, which a pipe cannot do.
    try (InputStream in = new BufferedInputStream(new FileInputStream(file))) {
      return parse("file " + file, in.readNBytes(Limits.LICENSE_FILE_BYTES + 1));
    } catch (IOException e) {
      throw file.exists() || looksLikeFileName(file.getPath())
          ? Failure.setUp(
              "cannot read the license file " + e.getMessage() + ".",
              "Put the publisher's license file there, or name it in " + VARIABLE + ".")
          : Failure.setUp(
              "cannot read the license file: there is none of the name given, which may be a secret and so is not shown.",
              "Name an existing file, or set "
                  + VARIABLE
                  + " to the whole license, with its BEGIN and END lines.");
    }
  }

  /**
   * Whether it is one short line with a file extension. Base64 has no dots, so it never matches.
   */
  private static boolean looksLikeFileName(String name) {
    return name.endsWith(".license") ? !name.contains("\n") : name.matches(".{1,200}\\.[a-z]{1,8}");
  }

  /** Whether a value of {@link #VARIABLE} is a license's text, whole or not, and so a secret. */
  public static boolean isText(String value) {
    return Armor.occursIn(value);
  }

  /** Reads a value of {@link #VARIABLE}: a license's text, or the name of its file. */
  public static LicenseFile fromVariable(String value) {
    return isText(value) ? parse("in " + VARIABLE, value.getBytes(UTF_8)) : read(new File(value));
  }

  /** {@code name} follows the words "the license" in error messages. */
  static LicenseFile parse(String name, byte[] text) {
    if (text.length > Limits.LICENSE_FILE_BYTES) {
      throw unusable(name, "is no license: it is larger than 1 MiB");
    }
    byte[] object;
    try {
      object = Armor.decode(text);
    } catch (IllegalArgumentException e) {
      throw unusable(name, String.valueOf(e.getMessage()));
    }
    Kind.LICENSE_FILE.refuseNewerFormat(object);
    try {
      return new LicenseFile(name, object);
    } catch (Failure.BadData e) {
      throw damaged(name);
    }
  }

  /** Verifies the file's signatures and its secret, and returns the terms as issued. */
  public LicenseTerms verifiedTerms() {
    try {
      verifySignatures();
    } catch (Failure e) {
      throw damaged(name);
    }
    if (!terms.tokenHash().equals(token().hash())) {
      throw damaged(name);
    }
    return terms;
  }

  private static Failure damaged(String name) {
    return unusable(
        name, "is damaged: characters are missing or changed between its BEGIN and END lines");
  }

  private static Failure unusable(String name, String why) {
    return Failure.badData(
        "the license " + name + " " + why + ".",
        "Copy the license again as the publisher sent it, whole and alone.");
  }

  /** The app and root key that this file states, not yet verified. */
  public LauncherPin pin() {
    return new LauncherPin(terms.app(), rootKey);
  }

  public String id() {
    return terms.id();
  }

  public VerifyingKey rootKey() {
    return rootKey;
  }

  public Secret secret() {
    return secret;
  }

  public Token token() {
    return Token.of(secret);
  }

  /**
   * The key of the client's cached state. It derives from every byte of the license, so a state
   * that decrypts shows that this very file was verified before.
   */
  public Secret cacheKey() {
    return secret.derive("cache key", object);
  }

  /** The file's text, which is a secret. */
  public String text() {
    return Armor.encode(object);
  }
}
