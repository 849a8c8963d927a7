package dev.classvault.proto.protocol;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.wire.Fields;
import dev.classvault.proto.wire.Message;

/**
 * The server's own "no". Any other error, a proxy's page for one, is an outage.
 *
 * @param expired for {@link Reason#EXPIRED}, the first second that is refused
 * @param keyList with {@code license}, the stored objects that prove a revocation or an expiry;
 *     both are empty otherwise
 */
public record Refusal(Reason reason, long expired, byte[] keyList, byte[] license) {
  /** One that comes with no proof. */
  public Refusal(Reason reason, long expired) {
    this(reason, expired, new byte[0], new byte[0]);
  }

  public boolean hasProof() {
    return keyList.length > 0 || license.length > 0;
  }

  /** Why, with its number in the schema. */
  public enum Reason {
    UNSPECIFIED(0),
    UNKNOWN_LICENSE(1),
    REVOKED(2),
    EXPIRED(3),
    OTHER_APP(4),
    OTHER_CHANNEL(5),
    NO_RELEASE(6);

    private final int number;

    Reason(int number) {
      this.number = number;
    }
  }

  /** The failure that tells the customer. */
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

  public byte[] payload() {
    return new Message()
        .number(1, reason.number)
        .number(2, expired)
        .bytes(3, keyList)
        .bytes(4, license)
        .encode();
  }

  public static Refusal fromPayload(byte[] payload) {
    Fields fields = new Fields(payload);
    for (Reason reason : Reason.values()) {
      if (reason.number == fields.number(1)) {
        return new Refusal(reason, fields.seconds(2), fields.bytes(3), fields.bytes(4));
      }
    }
    return new Refusal(Reason.UNSPECIFIED, 0);
  }

  public byte[] encode() {
    return Kind.REFUSAL.wrap(payload());
  }

  public static Refusal decode(byte[] object) {
    return fromPayload(Kind.REFUSAL.unwrap(object));
  }
}
