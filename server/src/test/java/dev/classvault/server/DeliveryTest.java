package dev.classvault.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.server.TestStore.Release;
import dev.classvault.server.monitor.AccessRecord;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest extends ServerFixture {
  private static final Hash MISSING_OBJECT = Hash.of(new byte[0]);

  @BeforeEach
  void startServer() {
    start();
  }

  private String classes() {
    return "/v1/apps/shop/releases/" + release.id() + "/classes/";
  }

  @Test
  void aLaunchGivesTheStoredRecordsAndTheManifestUnlessTheClientHasIt() throws Exception {
    HttpResponse<byte[]> response = get(LAUNCH);
    assertThat(response.headers().firstValue("Content-Type")).hasValue(Protocol.OBJECT_TYPE);
    LaunchResponse launch = LaunchResponse.decode(response.body());
    assertThat(launch.keyList()).isEqualTo(data.store.get(StoreLayout.KEY_LIST));
    assertThat(launch.license()).isEqualTo(data.store.get(license.name()));
    assertThat(launch.pointer()).isEqualTo(data.store.get(StoreLayout.pointer("shop", "stable")));
    assertThat(launch.release())
        .isEqualTo(data.store.get(StoreLayout.release("shop", release.id())));
    assertThat(Hash.of(launch.manifest())).isEqualTo(release.record().manifestHash());

    String having = Protocol.launch("shop", release.id());
    assertThat(LaunchResponse.decode(get(having).body()).manifest()).isEmpty();
    Release next = data.publish();
    assertThat(Hash.of(LaunchResponse.decode(get(having).body()).manifest()))
        .isEqualTo(next.record().manifestHash());
  }

  @Test
  void aClassByNameIsItsBlockAndTheQueryPicksAmongVariants() throws Exception {
    Hash last = release.blocks().get(2);
    assertThat(Hash.of(get(classes() + "p.C1").body())).isEqualTo(release.blocks().get(1));
    assertThat(Hash.of(get(classes() + "p.C0").body())).isEqualTo(release.blocks().get(0));
    assertThat(Hash.of(get(classes() + "p.C0?block=" + last).body())).isEqualTo(last);
    assertMissingObject(get(classes() + "p.C1?block=" + last));
    assertMissingObject(get(classes() + "p.Absent"));
  }

  @Test
  void aClassWithAnUnusualNameIsFoundAndRecorded() throws Exception {
    Hash last = release.blocks().get(2);
    String name = "p.Größe$a+b c";
    assertThat(Hash.of(get(Protocol.classByName("shop", release.id(), name, last)).body()))
        .isEqualTo(last);
    assertThat(Hash.of(get(classes() + "p.Gr%C3%B6%C3%9Fe$a+b%20c").body())).isEqualTo(last);
    await(() -> requests.size() == 2);
    assertThat(requests.get(0))
        .extracting("kind", "className", "licenseId", "app", "release", "status", "bytes")
        .containsExactly(
            AccessRecord.Kind.CLASS, name, license.terms().id(), "shop", release.id(), 200, 1000L);
  }

  @Test
  void aMalformedPathIsAPlainNotFound() throws Exception {
    for (String path :
        List.of(
            classes() + "p.C0?block=xyz",
            classes() + "../../../../keylist",
            "/v1/apps/shop/releases/..%2f..%2f..%2fke/blocks",
            "/v1/apps/../launch",
            "/keylist")) {
      assertUntyped(get(path), 404);
    }
    assertThat(sendAndReadAll(head("GET " + classes() + "%zz HTTP/1.0")))
        .startsWith("HTTP/1.1 404");
  }

  @Test
  void onlyObjectsOfTheNamedReleaseAreServed() throws Exception {
    Hash foreign = data.publish(TestStore.APP, "beta", 1, 10).blocks().get(0);
    assertThat(Hash.of(get(release.blockPath(release.index())).body())).isEqualTo(release.index());
    assertMissingObject(get(release.blockPath(foreign)));
    assertThat(hashesIn(post(release.bulkPath(), joined(List.of(foreign, release.index()))).body()))
        .containsExactly(MISSING_OBJECT, release.index());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 65_531, 65_532, 65_533, 65_536, 1_200_000})
  void objectsOfAnySizeArriveWholeAndInOrderColdAndWarm(int size) throws Exception {
    release = data.publish(TestStore.APP, TestStore.CHANNEL, 3, size);
    List<Hash> wanted = new ArrayList<>(release.blocks());
    wanted.add(1, wanted.get(2));
    for (int round = 0; round < 2; round++) {
      assertThat(hashesIn(post(release.bulkPath(), joined(wanted)).body())).isEqualTo(wanted);
      assertThat(Hash.of(get(release.classPath(1)).body())).isEqualTo(release.blocks().get(1));
    }
  }

  @Test
  void aBulkRequestMayBeEmptyButNotRaggedOrAGet() throws Exception {
    assertThat(post(release.bulkPath(), new byte[0]).body()).isEmpty();
    assertUntyped(post(release.bulkPath(), new byte[33]), 400);
    assertUntyped(get(release.bulkPath()), 405);
    assertUntyped(post(LAUNCH, new byte[0]), 405);
  }

  @Test
  void aBulkResponseToAnOldProxyEndsWithTheConnection() throws Exception {
    try (Socket socket = connect(bulkRequest("HTTP/1.0", release.blocks()))) {
      assertThat(hashesIn(body(socket))).isEqualTo(release.blocks());
    }
  }

  @Test
  void pipelinedRequestsAreAnsweredInOrder() throws Exception {
    String response =
        sendAndReadAll(
            head("GET " + release.classPath(0) + " HTTP/1.1")
                + head("GET /absent HTTP/1.1")
                + head("GET /healthz HTTP/1.1", "Connection: close"));
    assertThat(response)
        .containsSubsequence(
            new String(data.object(release.blocks().get(0)), ISO_8859_1), "HTTP/1.1 404", "ok\n");
  }

  @Test
  void manyConcurrentMissesCostOneRead() throws Exception {
    String block = StoreLayout.object("shop", release.blocks().get(0));
    CountDownLatch gate = new CountDownLatch(1);
    readHook =
        name -> {
          if (name.equals(block)) {
            gate.await();
          }
        };
    List<Socket> clients = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      clients.add(connect(head("GET " + release.classPath(0) + " HTTP/1.0")));
    }
    await(() -> reads.contains(block));
    assertThat(get(release.classPath(1)).statusCode()).as("another block meanwhile").isEqualTo(200);
    gate.countDown();
    for (Socket client : clients) {
      try (client) {
        assertThat(client.getInputStream().readAllBytes()).endsWith(data.store.get(block));
      }
    }
    assertThat(reads).containsOnlyOnce(block);
  }
}
