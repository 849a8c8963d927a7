package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.junit.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Launches here have a heap far smaller than what the responses would fill. */
class BadResponseIT extends Scenario {
  private static final Map<String, Fault> FAULTS =
      Map.of(
          "endless", Fault.ENDLESS,
          "cut", Fault.CUT,
          "stalled", Fault.STALLED,
          "silent", Fault.SILENT,
          "trickling", Fault.TRICKLING,
          "bomb", Fault.BOMB,
          "portal", Fault.page(200),
          "forbidden", Fault.page(403));

  private Front front;
  private Customer customer;

  @BeforeEach
  void sell() throws Exception {
    publish(1);
    front = front();
    customer = customer(terms(front.url()));
  }

  /** The limit leaves a busy machine room above the promised thirty seconds. */
  private Outcome launch() throws IOException {
    return customer.script().jvmOptions("-Xmx24m").timeout(Duration.ofSeconds(60)).run();
  }

  @ParameterizedTest
  @CsvSource({
    "endless, longer than any launch response",
    "portal, something other than a class server"
  })
  void badLaunchResponseWithNoCacheExitsWith69(String fault, String cause) throws IOException {
    front.inject(FAULTS.get(fault));

    assertStopped(launch(), 69, cause);
  }

  @ParameterizedTest
  @CsvSource({
    "cut, cut short",
    "forbidden, it answered 403",
    "silent, no answer in time",
    "stalled, no answer in time"
  })
  @Tag("matrix")
  void brokenLaunchResponseWithNoCacheExitsWith69(String fault, String cause) throws IOException {
    badLaunchResponseWithNoCacheExitsWith69(fault, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"endless", "bomb"})
  void overlongObjectExitsWith65(String fault) throws IOException {
    front.inject(FAULTS.get(fault).when(exchange -> exchange.path().contains("/classes/")));

    assertStopped(launch(), 65, "was altered");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stalled", "trickling", "portal"})
  @Tag("matrix")
  void objectsThatNeverArriveExitWith69(String fault) throws IOException {
    front.inject(FAULTS.get(fault).when(exchange -> !exchange.isLaunch()));

    assertStopped(launch(), 69, "cannot reach");
  }

  @ParameterizedTest
  @ValueSource(strings = {"endless", "cut", "silent", "trickling", "portal", "forbidden"})
  void usableCacheServesWithoutTheLongWaitOfALaunchThatHasNone(String fault) throws Exception {
    customer.readAll();
    front.inject(FAULTS.get(fault));
    Instant start = Instant.now();

    assertThat(customer.readAll()).isOne();

    assertThat(Duration.between(start, Instant.now())).isLessThan(Duration.ofSeconds(10));
  }

  @Test
  void mediaTypeMayGainAParameterOnTheWay() throws Exception {
    front.inject(
        (exchange, out) ->
            Fault.send(
                out, exchange.status(), exchange.type() + "; charset=utf-8", exchange.body()));

    assertThat(customer.readAll()).isOne();
  }
}
