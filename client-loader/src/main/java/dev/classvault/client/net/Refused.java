package dev.classvault.client.net;

import dev.classvault.proto.protocol.Refusal;

/** The server's own typed refusal. */
public final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Refusal refusal;

  Refused(Refusal refusal) {
    super(refusal.reason().name());
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
