package dev.classvault.proto.license;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.crypto.Signed;
import dev.classvault.proto.crypto.SigningKey;
import dev.classvault.proto.crypto.VerifyingKey;
import dev.classvault.proto.signed.KeyList;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Limits;
import dev.classvault.proto.wire.Message;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;

/** A customer's license: the key list, the signed terms, and the one secret. */
public final class LicenseFile {
  /** The environment variable that names a license file, or holds its text. */
  public static final String VARIABLE = "CLASSVAULT_LICENSE";

  private final String name;
  private final byte[] keyList;
  private final byte[] signedTerms;
  private final Secret secret;
  private final VerifyingKey rootKey;
  private final LicenseTerms terms;

  private LicenseFile(String name, byte[] keyList, byte[] signedTerms, Secret secret) {
    this.name = name;
    this.keyList = keyList;
    this.signedTerms = signedTerms;
    this.secret = secret;
    this.rootKey = KeyList.claimedRootKey(keyList);
    this.terms = LicenseTerms.decode(Signed.unverifiedPayload(Kind.LICENSE_TERMS, signedTerms));
  }

  public static LicenseFile create(
      byte[] signedKeyList, LicenseTerms terms, SigningKey licenseKey, Secret secret) {
    return new LicenseFile(
        terms.id(), signedKeyList, licenseKey.sign(Kind.LICENSE_TERMS, terms.encode()), secret);
  }

  /** Reads a file without checking its signatures: see {@link #verifiedTerms}. */
  public static LicenseFile read(Path file) {
    return read(file.toFile());
  }

  /** Its messages never show a name that may be a license's text. */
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

  /** One short line with an extension, which no piece of Base64 has. */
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

  /** The name completes "the license ..." in messages. */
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
      Fields fields = new Fields(Kind.LICENSE_FILE.unwrap(object));
      LicenseFile license =
          new LicenseFile(name, fields.bytes(1), fields.bytes(2), new Secret(fields.bytes(3)));
      if (Arrays.equals(license.encode(), object)) {
        return license;
      }
    } catch (Failure e) {
      throw damaged(name);
    }
    throw damaged(name);
  }

  /** The terms as issued, once the file's signatures and its secret agree with them. */
  public LicenseTerms verifiedTerms() {
    try {
      KeyList.verify(keyList, rootKey).payload(Kind.LICENSE_TERMS, signedTerms);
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

  /** The launcher that this file claims to belong to. */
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

  /** Seals what a client keeps. It depends on every byte of the license, so it vouches for them. */
  public Secret cacheKey() {
    return secret.derive("cache key", encode());
  }

  private byte[] encode() {
    return Kind.LICENSE_FILE.wrap(
        new Message().bytes(1, keyList).bytes(2, signedTerms).bytes(3, secret.reveal()).encode());
  }

  /** The file's text: a secret. */
  public String text() {
    return Armor.encode(encode());
  }
}
