package dev.classvault.proto.signed;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/**
 * What a license allows. Times are seconds since 1970, and spans are seconds.
 *
 * @param expires the first second that is refused, or {@link #NEVER}
 * @param grantKey {@code Grant.publicKey}
 * @param authority the publisher's TLS authority, as X.509 DER
 * @param minimum where the channel stood when the license was issued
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
    ChannelPosition minimum) {
  public static final long NEVER = 0;

  public String id() {
    return tokenHash.prefix(Names.LICENSE_ID_DIGITS);
  }

  public boolean isExpiredAt(long time) {
    return expires != NEVER && time >= expires;
  }

  /** The day, in UTC, before the first second that is refused. */
  public static LocalDate lastDay(long expires) {
    return LocalDate.ofInstant(Instant.ofEpochSecond(expires - 1), ZoneOffset.UTC);
  }

  /** The same license, with the terms that may change after it is issued. */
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
        newMinimum);
  }

  /** For messages: "license 4f1c9a07b2e3 (Example Ltd)". */
  public String title() {
    return "license " + id() + " (" + customer + ")";
  }

  public byte[] encode() {
    return new Message()
        .text(1, app)
        .text(2, channel)
        .text(3, customer)
        .number(4, issued)
        .number(5, expires)
        .number(6, offline)
        .number(7, recheck)
        .bytes(8, tokenHash.bytes())
        .bytes(9, grantKey)
        .texts(10, servers)
        .bytes(11, authority)
        .number(12, minimum.keyList())
        .number(13, minimum.pointer())
        .encode();
  }

  public static LicenseTerms decode(byte[] message) {
    Fields fields = new Fields(message);
    return new LicenseTerms(
        Names.decoded(fields.text(1)),
        Names.decoded(fields.text(2)),
        fields.text(3),
        fields.seconds(4),
        fields.seconds(5),
        fields.seconds(6),
        fields.seconds(7),
        Hash.fromBytes(fields.bytes(8)),
        fields.bytes(9),
        fields.texts(10),
        fields.bytes(11),
        new ChannelPosition(fields.number(12), fields.number(13)));
  }
}
