package dev.classvault.proto.license;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Secret;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The bearer token of a license. The store holds only its hash. */
public final class Token {
  private static final String SCHEME = "Bearer ";

  private final Secret secret;

  private Token(Secret secret) {
    this.secret = secret;
  }

  public static Token of(Secret licenseSecret) {
    return new Token(licenseSecret.derive("token"));
  }

  /** Null unless the value of this {@code Authorization} header is a token. */
  public static @Nullable Token fromHeader(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return null;
    }
    Hash parsed = Hash.fromHex(header.substring(SCHEME.length()));
    return parsed == null ? null : new Token(new Secret(parsed.bytes()));
  }

  /** The value of the {@code Authorization} header: a secret. */
  public String header() {
    return SCHEME + HexFormat.of().formatHex(secret.reveal());
  }

  public Hash hash() {
    return Hash.of(secret.reveal());
  }
}
