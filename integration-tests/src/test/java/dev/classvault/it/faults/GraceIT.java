package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.server.ClassServer;
import dev.classvault.tool.license.Renewal;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When the cache may serve. The server's clock and the customer's are both set by the test. */
class GraceIT extends Scenario {
  private static final String RUNS = "version 1";

  private final LocalDate lastDay = LocalDate.now(ZoneOffset.UTC).plusDays(30);
  private final Instant end = lastDay.plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);
  private final Instant start = end.minus(Duration.ofDays(20));
  private ClassServer server;
  private int port;

  @BeforeEach
  void serve() throws IOException {
    publish(1);
    serveAt(start);
  }

  @AfterEach
  void stopServing() {
    if (server != null) {
      server.close();
      server = null;
    }
  }

  private void serveAt(Instant now) throws IOException {
    stopServing();
    server = server().port(port).clock(Clock.fixed(now, ZoneOffset.UTC)).start();
    port = server.port();
  }

  /** Has launched at {@link #start}. */
  private Customer checked(Duration offline, Duration recheck) throws Exception {
    Customer customer = customer(terms(url(port)).expiring(lastDay).withGrace(offline, recheck));
    assertThat(TimedLaunch.at(start, customer)).isEqualTo(RUNS);
    return customer;
  }

  private Customer checked() throws Exception {
    return checked(Duration.ofDays(3), Duration.ZERO);
  }

  private String afterHours(int hours, Customer customer) throws Exception {
    return TimedLaunch.at(start.plus(Duration.ofHours(hours)), customer);
  }

  @Test
  void onlineExpiryGoesByTheServersClockAlone() throws Exception {
    Customer customer = checked();

    serveAt(end.minusSeconds(1));
    assertThat(TimedLaunch.at(end.plus(Duration.ofDays(400)), customer)).isEqualTo(RUNS);
    serveAt(end);
    assertThat(TimedLaunch.at(start, customer)).startsWith("77 ").contains("expired on " + lastDay);
  }

  @Test
  void renewalReachesTheCustomerWithNoNewFileAndHoldsOffline() throws Exception {
    Customer customer = checked();
    serveAt(end);
    assertThat(TimedLaunch.at(end, customer)).startsWith("77 ");

    vault.publisher().renew(customer.id(), new Renewal(lastDay.plusYears(1), null, null));

    assertThat(TimedLaunch.at(end, customer)).isEqualTo(RUNS);
    stopServing();
    assertThat(TimedLaunch.at(end.plusSeconds(3600), customer)).isEqualTo(RUNS);
  }

  @Test
  void launchSkipsTheServerWithinTheRecheckTimeOnly() throws Exception {
    Customer customer = checked(Duration.ofDays(3), Duration.ofHours(6));
    publish(2);

    assertThat(afterHours(5, customer)).isEqualTo(RUNS);
    assertThat(afterHours(6, customer)).isEqualTo("version 2");
  }

  @Test
  void cacheServesInAnOutageUntilTheOfflineTimeIsUsedUp() throws Exception {
    Customer customer = checked();
    stopServing();

    assertThat(afterHours(71, customer)).isEqualTo(RUNS);
    assertThat(afterHours(72, customer)).startsWith("69 ").contains("used up its time offline");
  }

  @Test
  void licenseWithNoOfflineTimeNeedsTheServerEveryTime() throws Exception {
    Customer customer = checked(Duration.ZERO, Duration.ZERO);
    stopServing();

    assertThat(afterHours(0, customer)).startsWith("69 ");
  }

  @Test
  void expiryEndsOfflineAndRecheckTimeEvenOnAClockThatWasAlwaysBehind() throws Exception {
    Customer customer = checked(Duration.ofDays(90), Duration.ofDays(90));
    Customer behind = customer.cold();
    assertThat(afterHours(-24 * 365, behind)).isEqualTo(RUNS);
    stopServing();

    assertThat(afterHours(-24 * 346, behind)).isEqualTo(RUNS);
    assertThat(afterHours(-24 * 345, behind)).startsWith("77 ").contains("expired");
  }

  @Test
  void cacheDoesNotServeAfterARefusalUntilACheckSucceeds() throws Exception {
    Customer customer = checked();
    serveAt(end);
    assertThat(afterHours(1, customer)).startsWith("77 ");
    stopServing();
    assertThat(afterHours(2, customer)).startsWith("77 ").contains("expired");

    serveAt(start);
    assertThat(afterHours(3, customer)).isEqualTo(RUNS);
    stopServing();
    assertThat(afterHours(4, customer)).isEqualTo(RUNS);
  }

  @Test
  void revokedRecordCountsAsARefusalEvenIfTheServerAdmitsIt() throws Exception {
    Front front = front();
    Customer customer = customer(terms(front.url()));
    assertThat(afterHours(0, customer)).isEqualTo(RUNS);
    LaunchResponse good = LaunchResponse.decode(front.exchanges().get(0).body());
    vault.publisher().revoke(customer.id());
    byte[] revoked = Files.readAllBytes(vault.store().resolve(StoreLayout.license(customer.id())));
    LaunchResponse passedOn =
        new LaunchResponse(
            good.keyList(), revoked, good.pointer(), good.release(), good.manifest(), 1);

    front.inject((exchange, out) -> Fault.send(out, 200, Protocol.OBJECT_TYPE, passedOn.encode()));
    assertThat(afterHours(1, customer)).startsWith("77 ").contains("revoked");
    front.inject(Fault.DROPPED);
    assertThat(afterHours(2, customer)).startsWith("77 ");
  }

  @Test
  void clockSetBackStretchesNeitherGraceUntilACheckSucceeds() throws Exception {
    Customer customer = checked(Duration.ofDays(3), Duration.ofHours(6));
    stopServing();
    assertThat(afterHours(70, customer)).isEqualTo(RUNS);

    assertThat(afterHours(1, customer)).startsWith("69 ").contains("clock was set back");

    serveAt(start);
    assertThat(afterHours(1, customer)).isEqualTo(RUNS);
    stopServing();
    assertThat(afterHours(30, customer)).isEqualTo(RUNS);
  }

  @Test
  void newlyMadeBundleForgivesALaunchUnderAFutureClockButOnlyOnce() throws Exception {
    Customer customer = checked();
    Customer first = customer.bundled();
    Instant future = end.plus(Duration.ofDays(4000));
    assertThat(TimedLaunch.at(future, first)).startsWith("77 ");
    long made = Instant.now().getEpochSecond();
    await("the next second", () -> Instant.now().getEpochSecond() > made);

    Customer second = customer.bundled().withCache(first.cache());
    assertThat(TimedLaunch.at(start, second)).isEqualTo(RUNS);

    assertThat(TimedLaunch.at(end, second)).startsWith("77 ");
    for (Customer bundle : List.of(second, first, second)) {
      assertThat(TimedLaunch.at(start, bundle)).startsWith("77 ").contains("set back");
    }
  }

  @Test
  void bundleExpiresForGoodUntilARenewedOneArrives() throws Exception {
    Customer customer = checked();
    Customer bundle = customer.bundled();
    stopServing();

    assertThat(TimedLaunch.at(end.minusSeconds(100), bundle)).isEqualTo(RUNS);
    assertThat(TimedLaunch.at(end, bundle)).startsWith("77 ").contains("expired on " + lastDay);
    assertThat(TimedLaunch.at(end.plus(Duration.ofDays(4000)), bundle)).startsWith("77 ");
    assertThat(TimedLaunch.at(start, bundle))
        .startsWith("77 ")
        .contains("clock was set back", end.plus(Duration.ofDays(4000)).toString());

    vault.publisher().renew(customer.id(), new Renewal(lastDay.plusYears(1), null, null));
    assertThat(TimedLaunch.at(end, customer.bundled().withCache(bundle.cache()))).isEqualTo(RUNS);
  }
}
