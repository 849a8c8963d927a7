package dev.classvault.client.admission;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.proto.trust.ClientState;
import java.time.Instant;

/** What the last successful check still allows, by this machine's clock. Times are seconds. */
record OfflinePolicy(ClientState state, long now) {
  /** A clock may be corrected by this much without counting as set back. */
  private static final long CLOCK_SLACK = 300;

  private LicenseTerms terms() {
    return state.chain().terms();
  }

  private long elapsed() {
    return Math.max(now, state.latestLocalTime()) - state.checkedLocalTime();
  }

  private boolean isSetBack() {
    return now < state.latestLocalTime() - CLOCK_SLACK;
  }

  private boolean isExpired() {
    return terms().isExpiredAt(state.checkedServerTime() + elapsed());
  }

  private boolean lastsFor(long seconds) {
    return state.refusal() == null && !isSetBack() && !isExpired() && elapsed() < seconds;
  }

  /** Whether a launch may run from the cache without asking the server. */
  boolean allowsSkipping() {
    return lastsFor(terms().recheck());
  }

  /** Whether a launch may run from the cache if no server answers. */
  boolean allowsOutage() {
    return lastsFor(terms().offline());
  }

  /** Why the cache cannot serve in this outage. */
  Failure explain(Failure outage) {
    Refusal refusal = state.refusal();
    if (refusal != null) {
      return refusal.explain(terms());
    } else if (isSetBack()) {
      return because(
          outage,
          "this machine's clock was set back since a launch at "
              + Instant.ofEpochSecond(state.latestLocalTime()));
    } else if (isExpired()) {
      return new Refusal(Refusal.Reason.EXPIRED, terms().expires()).explain(terms());
    } else if (!allowsOutage()) {
      return because(
          outage,
          terms().title()
              + " has used up its time offline since "
              + Instant.ofEpochSecond(state.checkedServerTime()));
    }
    return because(outage, "the cache holds no complete, intact release");
  }

  private static Failure because(Failure outage, String reason) {
    String problem = outage.problem();
    return outage.withProblem(problem.substring(0, problem.length() - 1) + ", and " + reason + ".");
  }
}
