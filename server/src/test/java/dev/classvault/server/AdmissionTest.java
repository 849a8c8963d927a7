package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.protocol.Refusal.Reason;
import dev.classvault.proto.signed.LicenseTerms;
import dev.classvault.server.TestStore.Release;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest extends ServerFixture {
  @BeforeEach
  void startServer() {
    start();
  }

  private List<String> everyKindOfPath() {
    return List.of(
        LAUNCH,
        release.classPath(0),
        release.blockPath(release.index()),
        release.bulkPath(),
        "/v1/apps/",
        "/v1/apps/absent/launch",
        "/v1/apps/..%2f..%2fkeylist/launch");
  }

  @Test
  void everyPathWithoutATokenIsAnOutageThatCostsNoRead() throws Exception {
    for (String path : everyKindOfPath()) {
      for (String header : Arrays.asList(null, "Bearer short", "Basic YTpi")) {
        assertUntyped(get(path, header), 401);
      }
    }
    assertThat(reads).isEmpty();
  }

  @Test
  void everyPathWithAnUnknownTokenIsRefusedWithoutAReadOfTheApp() throws Exception {
    for (String path : everyKindOfPath()) {
      assertThat(get(path, Token.of(Secret.random()).header()).statusCode()).isEqualTo(401);
    }
    assertRefused(get(LAUNCH, Token.of(Secret.random()).header()), 401, Reason.UNKNOWN_LICENSE);
    assertThat(reads).isNotEmpty().noneMatch(name -> name.startsWith(StoreLayout.APPS));
  }

  @Test
  void aStoreThatLacksTheLicenseOfAClientWithACacheIsAnOutage() throws Exception {
    data.store.delete(license.name());
    assertUntyped(get(Protocol.launch(TestStore.APP, release.id())), 401);
    assertUntyped(get(release.classPath(0)), 401);
    assertUntyped(post(release.bulkPath(), joined(release.blocks())), 401);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 120, 10_000})
  void theFirst4096BytesOfARefusalAreARefusalHoweverLongItsProof(int epochs) throws Exception {
    data.amend(license, 5000, 1, epochs);
    assertCarriesProof(LAUNCH);
    byte[] body = get(LAUNCH).body();
    assertThat(Refusal.decode(Arrays.copyOf(body, Math.min(body.length, 4096))))
        .extracting(Refusal::reason, Refusal::expired)
        .containsExactly(Reason.EXPIRED, 5000L);
  }

  @Test
  void aLaunchSeesARevocationAtOnceAndThenEveryPathIsRefused() throws Exception {
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    data.revoke(license);
    for (String path : everyKindOfPath()) {
      assertRefused(get(path), 401, Reason.REVOKED);
      assertCarriesProof(path);
    }
  }

  private void assertCarriesProof(String path) throws Exception {
    Refusal refusal = Refusal.decode(get(path).body());
    assertThat(refusal.keyList()).isEqualTo(data.store.get(StoreLayout.KEY_LIST));
    assertThat(refusal.license()).isEqualTo(data.store.get(license.name()));
  }

  @Test
  void aBlockRequestASecondAfterARevocationIsRefused() throws Exception {
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    data.revoke(license);
    Thread.sleep(1001);
    assertRefused(get(release.classPath(0)), 401, Reason.REVOKED);
  }

  @Test
  void aLicenseIsRefusedFromTheSecondThatItExpires() throws Exception {
    server.close();
    server =
        builder()
            .plainHttp()
            .clock(Clock.fixed(Instant.ofEpochSecond(5000), ZoneOffset.UTC))
            .start();
    license = data.issue(TestStore.CHANNEL, 5001);
    assertThat(LaunchResponse.decode(get(LAUNCH).body()).serverTime()).isEqualTo(5000);
    license = data.issue(TestStore.CHANNEL, 5000);
    for (String path : everyKindOfPath()) {
      assertRefused(get(path), 401, Reason.EXPIRED);
      assertCarriesProof(path);
    }
    assertThat(Refusal.decode(get(LAUNCH).body()).expired()).isEqualTo(5000);
  }

  @Test
  void anotherAppIsForbiddenWhetherOrNotItExists() throws Exception {
    Release other = data.publish("other", TestStore.CHANNEL, 1, 10);
    assertUntyped(get(other.classPath(0)), 403);
    assertUntyped(get(Protocol.launch("Shop", release.id())), 403);
    assertRefused(get(Protocol.launch("other", null)), 403, Reason.OTHER_APP);
    assertRefused(get(Protocol.launch("absent", null)), 403, Reason.OTHER_APP);
  }

  @Test
  void aReleaseOfAnotherChannelIsForbidden() throws Exception {
    Release beta = data.publish(TestStore.APP, "beta", 1, 10);
    assertRefused(get(beta.classPath(0)), 403, Reason.OTHER_CHANNEL);
  }

  @Test
  void aReleasePublishedSinceTheLastRequestIsServedAndSoIsTheEarlierOne() throws Exception {
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
    assertThat(get(data.publish().classPath(0)).statusCode()).isEqualTo(200);
    assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
  }

  @Test
  void aChannelThatNeverHadAReleaseSaysSo() throws Exception {
    license = data.issue("beta", LicenseTerms.NEVER);
    assertRefused(get(LAUNCH), 404, Reason.NO_RELEASE);
  }
}
