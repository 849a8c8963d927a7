package dev.classvault.proto.protocol;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.schema.RefusalMessage;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Decoding;
import dev.classvault.proto.wire.Message;
import dev.classvault.proto.wire.UnknownFields;

/**
 * A server's explicit refusal of a request. A client treats any other error, such as a proxy's
 * error page, as an outage.
 *
 * @param expired for {@link Reason#EXPIRED}, the first second at which the license is refused
 * @param keyList with {@code license}, the stored objects that prove a revocation or an expiry;
 *     both are empty otherwise
 */
public record Refusal(
    Reason reason, long expired, byte[] keyList, byte[] license, UnknownFields unknownFields) {
  public Refusal(Reason reason, long expired, byte[] keyList, byte[] license) {
    this(reason, expired, keyList, license, UnknownFields.NONE);
  }

  /** A refusal without proof. */
  public Refusal(Reason reason, long expired) {
    this(reason, expired, new byte[0], new byte[0]);
  }

  public boolean hasProof() {
    return keyList.length > 0 || license.length > 0;
  }

  /** Why the server refused. */
  public enum Reason {
    UNSPECIFIED(RefusalMessage.REASON_UNSPECIFIED),
    UNKNOWN_LICENSE(RefusalMessage.REASON_UNKNOWN_LICENSE),
    REVOKED(RefusalMessage.REASON_REVOKED),
    EXPIRED(RefusalMessage.REASON_EXPIRED),
    OTHER_APP(RefusalMessage.REASON_OTHER_APP),
    OTHER_CHANNEL(RefusalMessage.REASON_OTHER_CHANNEL),
    NO_RELEASE(RefusalMessage.REASON_NO_RELEASE);

    private final int number;

    Reason(int number) {
      this.number = number;
    }
  }

  /** The error to show to the customer. */
  public Failure explain(LicenseTerms terms) {
    String title = terms.title();
    return switch (reason) {
      case UNKNOWN_LICENSE ->
          Failure.refused(
              "the server does not know " + title + ".",
              "Try again later if the license is new, or else ask the publisher.");
      case REVOKED ->
          Failure.refused(title + " was revoked.", "Ask the publisher for a new license.");
      case EXPIRED ->
          Failure.refused(
              title + " expired on " + LicenseTerms.lastDay(expired) + ".",
              "Ask the publisher to renew it, then start the application again.");
      case OTHER_APP ->
          Failure.refused(
              title + " is for another app.", "Ask the publisher for a license for this one.");
      case OTHER_CHANNEL ->
          Failure.unreachable(
              "cannot get the rest of this release: it was pruned, or the server's copy of channel "
                  + terms.channel()
                  + " does not name it.",
              "Start the application again, to get the channel's current release.");
      case NO_RELEASE ->
          Failure.setUp(
              "channel " + terms.channel() + " of " + terms.app() + " has no release.",
              "Ask the publisher to pack or promote one.");
      case UNSPECIFIED ->
          Failure.refused("the server refused " + title + ".", "Ask the publisher why.");
    };
  }

  public RefusalMessage toMessage() {
    RefusalMessage message = new RefusalMessage();
    message.reason = reason.number;
    message.expired = expired;
    message.keyList = keyList;
    message.license = license;
    message.unknownFields = unknownFields;
    return message;
  }

  /** A reason that this version does not know becomes {@link Reason#UNSPECIFIED}. */
  public static Refusal from(RefusalMessage message) {
    for (Reason reason : Reason.values()) {
      if (reason.number == message.reason) {
        return new Refusal(
            reason,
            Decoding.seconds(message.expired),
            message.keyList,
            message.license,
            message.unknownFields);
      }
    }
    return new Refusal(Reason.UNSPECIFIED, 0, new byte[0], new byte[0], message.unknownFields);
  }

  public byte[] encode() {
    return Kind.REFUSAL.wrap(toMessage().encode());
  }

  public static Refusal decode(byte[] object) {
    return from(Message.parse(new RefusalMessage(), Kind.REFUSAL.unwrap(object)));
  }
}
