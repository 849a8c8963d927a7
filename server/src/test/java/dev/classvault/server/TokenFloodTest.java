package dev.classvault.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.proto.crypto.Secret;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/**
 * Store reads for invalid tokens block for ever here, so they occupy every thread that they can
 * get.
 */
class TokenFloodTest extends ServerFixture {
  @Test
  void aLicenseThatTheServerHasNeverSeenLaunchesDuringAFlood() throws Exception {
    CountDownLatch gate = new CountDownLatch(1);
    readHook =
        name -> {
          if (name.matches("licenses/.+") && !data.store.exists(name)) {
            gate.await();
          }
        };
    start();
    List<Socket> flood = new ArrayList<>();
    try {
      for (int i = 0; i < 100; i++) {
        String token = Token.of(Secret.random()).header();
        flood.add(connect("GET " + LAUNCH + " HTTP/1.0\r\nAuthorization: " + token + "\r\n\r\n"));
      }
      await(() -> reads.contains(StoreLayout.LICENSES));
      // A launch that comes before the listing's end waits with the flood, and is tried again.
      await(
          () -> {
            flood.add(connect(head("GET " + LAUNCH + " HTTP/1.0")));
            return requests.stream().anyMatch(request -> request.status() == 200);
          });
      assertThat(get(release.classPath(0)).statusCode()).isEqualTo(200);
      assertThat(get("/readyz").statusCode()).isEqualTo(200);
      gate.countDown();
      assertThat(get(LAUNCH, data.issue().token().header()).statusCode())
          .as("a license that was issued after the listing")
          .isEqualTo(200);
    } finally {
      gate.countDown();
      for (Socket socket : flood) {
        socket.close();
      }
    }
  }
}
