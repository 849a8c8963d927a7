package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.ClassUnavailableError;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.protocol.Refusal.Reason;
import dev.classvault.tool.license.Renewal;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only a sound, current refusal locks a cache. Whatever else a server does wrong is an outage. */
class LockOutIT extends Scenario {
  private static final String RUNS = "version 1";
  private static final LocalDate LAST_DAY = LocalDate.of(2200, 1, 1);
  private static final LocalDate PAST = LocalDate.of(2001, 2, 3);

  private StoredRelease release;
  private Front first;
  private Front second;
  private Customer customer;

  @BeforeEach
  void sell() throws Exception {
    release = publish(1);
    first = front();
    second = front();
    customer = customer(terms(first.url(), second.url()).expiring(LAST_DAY));
  }

  private String launch() throws Exception {
    return TimedLaunch.at(Instant.now(), customer);
  }

  /** Shows whether the cache is locked. */
  private String launchOffline() throws Exception {
    injectBoth(Fault.DROPPED);
    return launch();
  }

  private void injectBoth(Fault fault) {
    first.inject(fault);
    second.inject(fault);
  }

  private static Fault refusing(Refusal refusal) {
    return (exchange, out) -> Fault.send(out, 401, Protocol.REFUSAL_TYPE, refusal.encode());
  }

  private static Fault replaying(byte[] launch) {
    Fault replay = (exchange, out) -> Fault.send(out, 200, Protocol.OBJECT_TYPE, launch);
    return replay.when(Front.Exchange::isLaunch);
  }

  private static long end(LocalDate lastDay) {
    return lastDay.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);
  }

  /** With the store's present records as its proof. */
  private Refusal proven(Reason reason, long expired) throws IOException {
    return new Refusal(
        reason,
        expired,
        Files.readAllBytes(vault.store().resolve(StoreLayout.KEY_LIST)),
        Files.readAllBytes(vault.store().resolve(StoreLayout.license(customer.id()))));
  }

  private void renew(LocalDate lastDay) throws IOException {
    vault.publisher().renew(customer.id(), new Renewal(lastDay, null, null));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"REVOKED", "EXPIRED"})
  void refusalThatNothingCanProveIsAnOutage(Reason reason) throws Exception {
    first.inject(refusing(new Refusal(reason, 0)));
    assertThat(launch()).isEqualTo(RUNS);

    injectBoth(refusing(new Refusal(reason, 0)));
    assertThat(launch()).isEqualTo(RUNS);
    assertThat(launchOffline()).isEqualTo(RUNS);
  }

  @Test
  void unknownLicenseExitsWith77WhenNoCacheCanServe() throws Exception {
    launch();
    Files.delete(vault.store().resolve(StoreLayout.license(customer.id())));

    assertThat(launch()).isEqualTo(RUNS);
    assertThat(TimedLaunch.at(Instant.now(), customer.cold()))
        .startsWith("77 the server does not know");
    assertThat(TimedLaunch.at(Instant.now().plus(Duration.ofDays(4)), customer))
        .startsWith("77 the server does not know")
        .contains("used up its time offline");
  }

  @Test
  void emptyAlteredAndMalformedAnswersAreOutages() throws Exception {
    launch();
    byte[] altered = first.exchanges().get(0).body().clone();
    altered[40] ^= 1;
    Refusal sound = proven(Reason.REVOKED, 0);

    for (Fault fault :
        List.of(
            replaying(new byte[0]),
            replaying(altered),
            (exchange, out) -> Fault.send(out, 401, Protocol.REFUSAL_TYPE, new byte[3]),
            refusing(sound),
            refusing(proven(Reason.EXPIRED, end(PAST))),
            refusing(new Refusal(Reason.REVOKED, 0, sound.keyList(), new byte[80])))) {
      injectBoth(fault);
      assertThat(launch()).isEqualTo(RUNS);
    }
  }

  @Test
  void expiryFromAServerThatLacksTheRenewalGivesWayAndLaterIsStale() throws Exception {
    launch();
    renew(PAST);
    Refusal lagging = proven(Reason.EXPIRED, end(PAST));
    renew(LAST_DAY);

    first.inject(refusing(lagging));
    assertThat(launch()).isEqualTo(RUNS);
    for (Refusal stale : List.of(lagging, new Refusal(Reason.EXPIRED, end(PAST)))) {
      injectBoth(refusing(stale));
      assertThat(launch()).isEqualTo(RUNS);
    }
  }

  @Test
  void expiryLocksThoughTheOtherServerIsSilent() throws Exception {
    launch();
    renew(PAST);
    second.inject(Fault.SILENT);

    assertThat(launch()).startsWith("77 ").contains("expired on " + PAST);
    assertThat(launchOffline()).startsWith("77 ");
  }

  @Test
  void shortenedTermsAreNotUndoneByAServerThatLags() throws Exception {
    launch();
    Fault lagging = replaying(first.exchanges().get(0).body());
    renew(PAST);

    second.inject(lagging);
    assertThat(launch()).startsWith("77 ").contains("expired on " + PAST);
    injectBoth(lagging);
    assertThat(launch()).startsWith("77 ");

    renew(LAST_DAY);
    injectBoth(Fault.NONE);
    assertThat(launch()).isEqualTo(RUNS);
    assertThat(launchOffline()).isEqualTo(RUNS);
  }

  @Test
  void shortenedOfflineTimeIsNotRolledBack() throws Exception {
    launch();
    Fault lagging = replaying(first.exchanges().get(0).body());
    vault.publisher().renew(customer.id(), new Renewal(null, Duration.ZERO, null));
    assertThat(launch()).isEqualTo(RUNS);

    injectBoth(lagging);
    assertThat(launch()).startsWith("65 the license record offered is older");
  }

  @Test
  void revocationIsNotUndoneByAServerThatLags() throws Exception {
    launch();
    Fault lagging = replaying(first.exchanges().get(0).body());
    vault.publisher().revoke(customer.id());

    second.inject(lagging);
    assertThat(launch()).startsWith("77 ").contains("revoked");
    injectBoth(lagging);
    assertThat(launch()).startsWith("77 ").contains("revoked");
  }

  @ParameterizedTest
  @EnumSource(names = {"REVOKED", "EXPIRED"})
  void refusalByAServerThatSendsNoProofLocksUntilACheckSucceeds(Reason reason) throws Exception {
    launch();
    injectBoth(refusing(new Refusal(reason, end(LAST_DAY))));
    assertThat(launch()).startsWith("77 ");
    assertThat(launchOffline()).startsWith("77 ");

    injectBoth(Fault.NONE);
    assertThat(launch()).isEqualTo(RUNS);
    assertThat(launchOffline()).isEqualTo(RUNS);
  }

  @Test
  void recordWithNoKeyForTheNewReleaseIsAnOutage() throws Exception {
    launch();
    byte[] beforeRotation = LaunchResponse.decode(first.exchanges().get(0).body()).license();
    vault.publisher().rotate(APP);
    publish(2);

    injectBoth(
        (exchange, out) -> {
          LaunchResponse sent = LaunchResponse.decode(exchange.body());
          LaunchResponse lagging =
              new LaunchResponse(
                  sent.keyList(),
                  beforeRotation,
                  sent.pointer(),
                  sent.release(),
                  sent.manifest(),
                  sent.serverTime());
          replaying(lagging.encode()).respond(exchange, out);
        });
    assertThat(launch()).isEqualTo(RUNS);
    assertThat(launchOffline()).isEqualTo(RUNS);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNKNOWN_LICENSE", "OTHER_CHANNEL"})
  void refusedBlocksComeFromTheNextServerOrLeaveTheLastRelease(Reason reason) throws Exception {
    Fault blocks = refusing(new Refusal(reason, 0)).when(exchange -> !exchange.isLaunch());
    first.inject(blocks);
    assertThat(launch()).isEqualTo(RUNS);

    publish(2);
    injectBoth(blocks);
    assertThat(launch()).isEqualTo(RUNS);
    injectBoth(Fault.NONE);
    assertThat(launch()).isEqualTo("version 2");
  }

  @Test
  void revocationOnABlockRequestLocksTheCache() throws Exception {
    launch();
    publish(2);
    injectBoth(refusing(new Refusal(Reason.REVOKED, 0)).when(exchange -> !exchange.isLaunch()));

    assertThat(launch()).startsWith("77 ");
    assertThat(launchOffline()).startsWith("77 ");
  }

  @Test
  void prunedReleaseIsNamedAsTheCause() throws Exception {
    Path late = release.blockOf(Sample.LATE);
    injectBoth(
        refusing(new Refusal(Reason.OTHER_CHANNEL, 0)).when(exchange -> exchange.wants(late)));
    URLClassLoader loader = closing(customer.embedding().open());

    assertThatThrownBy(() -> loader.loadClass(Sample.LATE))
        .hasMessageContaining("pruned")
        .isInstanceOfSatisfying(
            ClassUnavailableError.class, e -> assertThat(e.exitCode()).isEqualTo(69));
  }

  @Test
  void updateWhoseMainClassIsAlteredLeavesTheLastRelease() throws Exception {
    launch();
    Damage.FLIPPED.applyTo(publish(2).blockOf(Sample.MAIN));

    assertThat(customer.script().run().success()).isEqualTo(Sample.output(1));
  }

  @Test
  void updateThatFailedWhileItRanIsNotRunAgainUntilItIsWhole() throws Exception {
    launch();
    StoredRelease update = publish(2);
    Path block = update.blockOf(Sample.LATE);
    Closeable repair = Damage.FLIPPED.applyTo(block);
    assertThat(customer.script().args("wait").stdin(Sample.LATE + "\n").run().exitCode())
        .isEqualTo(65);

    assertThat(customer.script().run().success()).isEqualTo(Sample.output(1));
    repair.close();
    assertThat(customer.script().run().success()).isEqualTo(Sample.output(2));
  }
}
