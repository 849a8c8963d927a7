package dev.classvault.client.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PacedSocketTest {
  private final Deadline deadline = new Deadline(1_000, false);
  private final PacedSocket socket = new PacedSocket(Proxy.NO_PROXY, deadline);
  private Socket peer;

  @BeforeEach
  void connect() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      socket.connect(server.getLocalSocketAddress());
      peer = server.accept();
    }
    socket.allow(deadline, 200);
  }

  @AfterEach
  void close() throws IOException {
    socket.close();
    peer.close();
  }

  @Test
  void givesUpOnATrickleHoweverMuchCameBefore() throws IOException {
    FutureTask<Void> trickle =
        new FutureTask<>(
            () -> {
              peer.getOutputStream().write(new byte[1 << 20]);
              while (true) {
                peer.getOutputStream().write(1);
                Thread.sleep(20);
              }
            });
    new Thread(trickle).start();

    assertThatThrownBy(socket.getInputStream()::readAllBytes)
        .isInstanceOf(SocketTimeoutException.class);
    assertThat(deadline.leftMillis()).isLessThan(850);
  }

  @Test
  void doesNotCountTheReadersOwnPauses() throws Exception {
    InputStream in = socket.getInputStream();
    peer.getOutputStream().write(new byte[] {1, (byte) 200});

    assertThat(in.read()).isEqualTo(1);
    Thread.sleep(1_100);
    assertThat(in.read()).isEqualTo(200);
    assertThat(deadline.leftMillis()).isPositive();
  }
}
