package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.protocol.Refusal.Reason;
import dev.classvault.proto.signed.LicenseTerms;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The store goes back to an earlier record of a license while the server runs. */
class RollbackTest extends ServerFixture {
  @BeforeEach
  void startServer() {
    start();
  }

  @Test
  void aRevocationThatWasSeenHoldsAndIsStillProven() throws Exception {
    byte[] issued = data.store.get(license.name());
    data.revoke(license);
    byte[] revoked = data.store.get(license.name());
    get(LAUNCH);
    data.put(license.name(), issued);
    assertThat(logOf(() -> assertRefused(get(LAUNCH), 401, Reason.REVOKED)))
        .contains("older record of license " + license.terms().id());
    assertThat(logOf(() -> assertRefused(get(release.classPath(0)), 401, Reason.REVOKED)))
        .isEmpty();
    assertThat(Refusal.decode(get(LAUNCH).body()).license()).isEqualTo(revoked);
  }

  @Test
  void shortenedTermsHoldUntilAHigherSequence() throws Exception {
    data.amend(license, 5000, 2, 1);
    get(LAUNCH);
    data.amend(license, LicenseTerms.NEVER, 1, 1);
    assertRefused(get(LAUNCH), 401, Reason.EXPIRED);
    data.amend(license, LicenseTerms.NEVER, 3, 1);
    assertThat(get(LAUNCH).statusCode()).isEqualTo(200);
  }

  @Test
  void aRenewalThatWasSeenHolds() throws Exception {
    data.amend(license, LicenseTerms.NEVER, 1, 1);
    byte[] renewed = LaunchResponse.decode(get(LAUNCH).body()).license();
    data.amend(license, 5000, 0, 1);
    assertThat(LaunchResponse.decode(get(LAUNCH).body()).license()).isEqualTo(renewed);
  }

  @Test
  void aNewGrantUnderTheSameSequenceIsTakenUp() throws Exception {
    get(LAUNCH);
    data.amend(license, LicenseTerms.NEVER, 0, 2);
    assertThat(LaunchResponse.decode(get(LAUNCH).body()).license())
        .isEqualTo(data.store.get(license.name()));
  }

  @Test
  void aSequenceSignedByAReplacedKeyIsForgotten() throws Exception {
    data.amend(license, 5000, Long.MAX_VALUE, 1);
    assertRefused(get(LAUNCH), 401, Reason.EXPIRED);
    data.replaceKeys(release, license);
    assertThat(get(LAUNCH).statusCode()).isEqualTo(200);
  }

  @Test
  void goingBackToBeforeAKeyReplacementUndoesNoRevocation() throws Exception {
    byte[] keyList = data.store.get(StoreLayout.KEY_LIST);
    byte[] issued = data.store.get(license.name());
    data.replaceKeys(release, license);
    data.revoke(license);
    get(LAUNCH);
    data.put(StoreLayout.KEY_LIST, keyList);
    data.put(license.name(), issued);
    assertRefused(get(LAUNCH), 401, Reason.REVOKED);
  }
}
