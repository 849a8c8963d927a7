package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.proto.protocol.Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(strings = {"/a/vault", "a/vault", "/a/vault/"})
  void aPathPrefixMovesEveryPath(String prefix) throws Exception {
    server = builder().plainHttp().pathPrefix(prefix).start();
    String origin = "http://localhost:" + server.port();
    assertThat(server.url()).isEqualTo(origin + "/a/vault");
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    assertThat(get("/readyz").statusCode()).isEqualTo(200);
    assertUntyped(send(request(origin + LAUNCH, license.token().header())), 404);
  }

  @Test
  void startWithBadSettingsNamesTheCause() {
    start();
    assertThatThrownBy(() -> builder().plainHttp().port(server.port()).start())
        .hasMessageContaining("cannot listen on 127.0.0.1:" + server.port());
    assertThatThrownBy(() -> builder().plainHttp().metricsPort(server.port()).start())
        .hasMessageContaining("cannot serve metrics on port " + server.port());
    assertThatThrownBy(() -> builder().pathPrefix("/a/../b")).hasMessageContaining("path prefix");
    assertThatThrownBy(() -> builder().port(70_000)).hasMessageContaining("70000 is not a port");
    assertThatThrownBy(() -> builder().start()).hasMessageContaining("plainHttp");
  }

  @Test
  void metricsCountRequestsOnTheirOwnPortOnly() throws Exception {
    server = builder().plainHttp().metricsPort(0).start();
    get(release.classPath(0));
    get(release.classPath(1));
    await(() -> requests.size() == 2);
    assertThat(metric("classvault_requests_total{kind=\"class\",status=\"200\"}")).isEqualTo(2);
    assertThat(metric("classvault_sent_bytes_total")).isEqualTo(2000);
    assertThat(metric("classvault_store_reads_total")).isGreaterThan(2);
    assertUntyped(get("/metrics"), 404);
  }

  @Test
  void theAccessLogHasOneLineForARequestAndNeverItsToken() throws Exception {
    String log =
        logOf(
            () -> {
              server = builder().plainHttp().accessLog().start();
              get(Protocol.classByName("shop", release.id(), "a\nb status=200", release.index()));
              get("/healthz");
              server.close();
            });
    assertThat(log.lines())
        .singleElement()
        .asString()
        .contains("license=" + license.terms().id() + " app=shop release=" + release.id())
        .contains("kind=class status=404")
        .endsWith("class=a%0Ab+status%3D200")
        .doesNotContain(license.token().header().substring("Bearer ".length()));
  }
}
