package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.ClassUnavailableError;
import java.io.EOFException;
import java.net.Socket;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FailOverIT extends Scenario {
  private StoredRelease release;
  private Front front;

  @BeforeEach
  void serve() throws Exception {
    release = publish(1);
    front = front();
  }

  @Test
  void serverIsReachedBelowAPathPrefix() throws Exception {
    int port = closing(server().pathPrefix("/vault/eu").start()).port();

    assertThat(customer(terms(url(port) + "/vault/eu")).readAll()).isOne();
  }

  @Test
  void deadAndFailingServersArePassedOverAndNotAskedAgain() throws Exception {
    Listener dead = closing(new Listener(Socket::close));
    front.inject(Fault.page(503));

    assertThat(customer(terms(url(dead.port()), front.url(), vault.serverUrl())).readAll()).isOne();
    assertThat(dead.connections()).isOne();
    assertThat(front.exchanges()).hasSize(1);
  }

  @Test
  void objectThatOneServerAltersComesFromTheNext() throws Exception {
    front.inject(
        ((Fault)
                (exchange, out) ->
                    Fault.send(out, 200, exchange.type(), new byte[exchange.body().length]))
            .when(exchange -> !exchange.isLaunch()));

    assertThat(customer(terms(front.url(), vault.serverUrl())).readAll()).isOne();
    assertThat(front.exchanges()).hasSizeGreaterThan(1);
  }

  @Test
  void launchThatALaggingServerAnswersComesFromTheNext() throws Exception {
    Customer customer = customer(terms(front.url(), vault.serverUrl()));
    customer.readAll();
    byte[] old = front.exchanges().get(0).body();
    publish(2);
    assertThat(customer.readAll()).isEqualTo(2);

    front.inject(
        ((Fault) (exchange, out) -> Fault.send(out, 200, exchange.type(), old))
            .when(Front.Exchange::isLaunch));
    assertThat(customer.readAll()).isEqualTo(2);

    vault.stopServer();
    assertThat(customer.readAll()).isEqualTo(2);
    assertThat(TimedLaunch.at(Instant.now().plus(Duration.ofDays(4)), customer))
        .startsWith("65 ")
        .contains("older", "used up its time offline");
  }

  @Test
  void firstLaunchOutlastsAServerThatFailsManyTimes() throws Exception {
    front.inject(Fault.page(503).when(exchange -> front.exchanges().size() < 7));

    assertThat(customer(terms(front.url())).readAll()).isOne();
  }

  @Test
  void serverThatAsksForALongPauseIsNotAskedAgain() throws Exception {
    front.inject(
        (exchange, out) ->
            out.write(Fault.head(429, "text/plain", "Retry-After: 120\r\nContent-Length: 0")));

    assertRefused(
        customer(terms(front.url()))::readAll,
        69,
        "it answered 429, and asks for a pause of 120 s");
    assertThat(front.exchanges()).hasSize(1);
  }

  @Test
  void interimResponsesAreSkipped() throws Exception {
    front.inject(
        (exchange, out) -> {
          out.write(Fault.head(100, "text/plain", "Server: front"));
          out.write(Fault.head(103, "text/plain", "Link: </style.css>"));
          Fault.NONE.respond(exchange, out);
        });

    assertThat(customer(terms(front.url())).readAll()).isOne();
  }

  @Test
  void cutDownloadResumesWithTheObjectsThatAreStillMissing() throws Exception {
    Path first = release.blocks().get(0);
    front.inject(
        Fault.CUT.when(exchange -> exchange.isBatch() && exchange.body().length > 700_000));
    Customer customer = customer(terms(front.url()));

    closing(customer.embedding().open());
    await("the download", () -> customer.holds(release));

    assertThat(front.exchanges())
        .filteredOn(exchange -> exchange.wants(first))
        .singleElement()
        .matches(exchange -> exchange.body().length > 700_000);
  }

  @Test
  void wholeBatchIsNotAskedForAgainBecauseItsEndIsMissing() throws Exception {
    Fault unfinished =
        (exchange, out) -> {
          out.write(Fault.head(200, exchange.type(), "Content-Length: 9999999"));
          out.write(exchange.body());
          throw new EOFException();
        };
    front.inject(unfinished.when(Front.Exchange::isBatch));

    assertThat(TimedLaunch.at(Instant.now(), customer(terms(front.url())))).isEqualTo("version 1");
    assertThat(front.exchanges())
        .extracting(exchange -> Arrays.toString(exchange.request()))
        .doesNotHaveDuplicates();
  }

  @Test
  void classLoadOutlastsARestartOfTheServer() throws Exception {
    Customer customer = customer();
    customer.readAll();
    URLClassLoader loader = closing(customer.embedding().open());
    Files.delete(customer.cached(release.blockOf(Sample.LATE)));
    vault.stopServer();
    FutureTask<Class<?>> load = new FutureTask<>(() -> loader.loadClass(Sample.LATE));
    new Thread(load).start();
    assertThatThrownBy(() -> load.get(500, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);

    vault.restartServer();

    assertThat(load.get().getName()).isEqualTo(Sample.LATE);
  }

  @Test
  @Tag("matrix")
  void classIsUnavailableNotMissingInAnOutageAndLoadsAfterIt() throws Exception {
    Path late = release.blockOf(Sample.LATE);
    front.inject(Fault.DROPPED.when(exchange -> exchange.wants(late)));
    URLClassLoader loader = closing(customer(terms(front.url())).embedding().open());

    assertThatThrownBy(() -> Class.forName(Sample.LATE, true, loader))
        .isInstanceOfSatisfying(
            ClassUnavailableError.class, e -> assertThat(e.exitCode()).isEqualTo(69));

    front.inject(Fault.NONE);
    assertThat(Class.forName(Sample.LATE, true, loader).getClassLoader()).isSameAs(loader);
  }
}
