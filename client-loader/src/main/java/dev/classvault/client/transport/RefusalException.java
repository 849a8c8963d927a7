package dev.classvault.client.transport;

import dev.classvault.proto.protocol.Refusal;

/** A refusal of the license that is authentic and current, and so locks the cache. */
public final class RefusalException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Refusal refusal;

  public RefusalException(Refusal refusal) {
    super(refusal.reason().name());
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
