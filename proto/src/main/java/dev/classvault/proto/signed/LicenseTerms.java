package dev.classvault.proto.signed;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.schema.LicenseTermsMessage;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.UnknownFields;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/**
 * What a license allows. Times are seconds since 1970, and durations are seconds.
 *
 * @param expires the first second at which the license is refused, or {@link #NEVER}
 * @param grantKey the public key from {@code Grant.publicKey}
 * @param authority the certificate of the publisher's TLS certificate authority, as X.509 DER
 * @param minimum the channel's position when the license was issued; clients refuse older ones
 * @param requiredTerms the names of terms that a reader must implement, or else refuse the license
 */
public record LicenseTerms(
    String app,
    String channel,
    String customer,
    long issued,
    long expires,
    long offline,
    long recheck,
    Hash tokenHash,
    byte[] grantKey,
    List<String> servers,
    byte[] authority,
    ChannelPosition minimum,
    List<String> requiredTerms,
    UnknownFields unknownFields) {
  public static final long NEVER = 0;

  /** The required terms that this version implements. */
  private static final Set<String> SUPPORTED_TERMS = Set.of();

  /** Readers of older formats would skip {@code requiredTerms} as an unknown field. */
  private static final int REQUIRED_TERMS_FORMAT = 3;

  /** The terms of a new license that has no required terms. */
  public LicenseTerms(
      String app,
      String channel,
      String customer,
      long issued,
      long expires,
      long offline,
      long recheck,
      Hash tokenHash,
      byte[] grantKey,
      List<String> servers,
      byte[] authority,
      ChannelPosition minimum) {
    this(
        app,
        channel,
        customer,
        issued,
        expires,
        offline,
        recheck,
        tokenHash,
        grantKey,
        servers,
        authority,
        minimum,
        List.of(),
        UnknownFields.NONE);
  }

  /** The format of every object that contains these terms. */
  public int format() {
    return requiredTerms.isEmpty() ? Kind.FIRST_FORMAT : REQUIRED_TERMS_FORMAT;
  }

  public String id() {
    return tokenHash.prefix(Names.LICENSE_ID_DIGITS);
  }

  public boolean isExpiredAt(long time) {
    return expires != NEVER && time >= expires;
  }

  /** The last day, in UTC, on which a license with this expiry is valid. */
  public static LocalDate lastDay(long expires) {
    return LocalDate.ofInstant(Instant.ofEpochSecond(expires - 1), ZoneOffset.UTC);
  }

  /** A copy with new values for the terms that can change after a license is issued. */
  public LicenseTerms amended(
      long newExpires, long newOffline, long newRecheck, ChannelPosition newMinimum) {
    return new LicenseTerms(
        app,
        channel,
        customer,
        issued,
        newExpires,
        newOffline,
        newRecheck,
        tokenHash,
        grantKey,
        servers,
        authority,
        newMinimum,
        requiredTerms,
        unknownFields);
  }

  /** For messages: "license 4f1c9a07b2e3 (Example Ltd)". */
  public String title() {
    return "license " + id() + " (" + customer + ")";
  }

  public LicenseTermsMessage toMessage() {
    LicenseTermsMessage message = new LicenseTermsMessage();
    message.app = app;
    message.channel = channel;
    message.customer = customer;
    message.issued = issued;
    message.expires = expires;
    message.offlineSeconds = offline;
    message.recheckSeconds = recheck;
    message.tokenHash = tokenHash.bytes();
    message.grantKey = grantKey;
    message.servers.addAll(servers);
    message.authority = authority;
    message.minimumKeyList = minimum.keyList();
    message.minimumPointer = minimum.pointer();
    message.requiredTerms.addAll(requiredTerms);
    message.unknownFields = unknownFields;
    return message;
  }

  /**
   * Every reader gets its terms from here, so none can use or change a license that it does not
   * fully understand.
   *
   * @throws Failure.SetUp if a required term is not one that this version implements
   */
  public static LicenseTerms from(LicenseTermsMessage message) {
    LicenseTerms terms =
        new LicenseTerms(
            Names.decoded(message.app),
            Names.decoded(message.channel),
            message.customer,
            Decoding.seconds(message.issued),
            Decoding.seconds(message.expires),
            Decoding.seconds(message.offlineSeconds),
            Decoding.seconds(message.recheckSeconds),
            Hash.fromBytes(message.tokenHash),
            message.grantKey,
            message.servers,
            message.authority,
            new ChannelPosition(message.minimumKeyList, message.minimumPointer),
            message.requiredTerms,
            message.unknownFields);
    for (String name : terms.requiredTerms) {
      if (!SUPPORTED_TERMS.contains(name)) {
        throw Failure.setUp(
            terms.title()
                + " has the term \""
                + name
                + "\", which this classvault does not support.",
            Kind.UPGRADE);
      }
    }
    return terms;
  }
}
