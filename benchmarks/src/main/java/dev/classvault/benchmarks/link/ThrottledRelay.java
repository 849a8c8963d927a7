package dev.classvault.benchmarks.link;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Forwards one loopback port to another through a simulated link, whose bandwidth all connections
 * share.
 */
public final class ThrottledRelay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** Small, or the kernel would add a long queue of its own in front of the link's. */
  private static final int SERVER_SIDE_BUFFER = 64 << 10;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ServerSocket listener = new ServerSocket(0, 0, LOOPBACK);
  private final int serverPort;
  private final Duration roundTrip;
  private final LinkDirection up;
  private final LinkDirection down;

  public ThrottledRelay(int serverPort, Duration roundTrip, long bitsPerSecond) throws IOException {
    this.serverPort = serverPort;
    this.roundTrip = roundTrip;
    up = new LinkDirection(roundTrip, bitsPerSecond);
    down = new LinkDirection(roundTrip, bitsPerSecond);
    spawn(this::accept, listener);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The number of bytes that the server has sent to clients so far. */
  public long bytesDown() {
    return down.bytes();
  }

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  private void spawn(Work work, Closeable afterwards) {
    threads.execute(
        () -> {
          try (afterwards) {
            work.run();
          } catch (IOException | InterruptedException e) {
            // One end has gone, or the relay is closing.
          }
        });
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(Proxy.NO_PROXY);
      Collections.addAll(sockets, client, server);
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      server.setReceiveBufferSize(SERVER_SIDE_BUFFER);
      server.connect(new InetSocketAddress(LOOPBACK, serverPort));
      RelayPipe requests = new RelayPipe(client, server, up);
      RelayPipe responses = new RelayPipe(server, client, down);
      spawn(() -> requests.read(roundTrip), () -> {});
      spawn(requests::write, () -> {});
      spawn(() -> responses.read(Duration.ZERO), () -> {});
      spawn(
          responses::write,
          () -> {
            client.close();
            server.close();
          });
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
    threads.shutdownNow();
  }
}
