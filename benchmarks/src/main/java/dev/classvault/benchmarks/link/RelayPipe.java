package dev.classvault.benchmarks.link;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** One direction of one connection. One thread runs {@link #read}, and another {@link #write}. */
final class RelayPipe {
  /** Bytes in transit. An empty segment marks the end of the stream. */
  private record Segment(byte[] bytes, long arrival) {}

  private static final int SEGMENT = 32 << 10;

  /** Simulates TCP's receive window: it blocks the sender while the receiver does not read. */
  private final Semaphore window = new Semaphore(4 << 20);

  private final BlockingQueue<Segment> underWay = new LinkedBlockingQueue<>();
  private final Socket from;
  private final Socket to;
  private final LinkDirection direction;

  RelayPipe(Socket from, Socket to, LinkDirection direction) {
    this.from = from;
    this.to = to;
    this.direction = direction;
  }

  /**
   * Delays the first bytes by {@code handshake}, to simulate the TCP handshake, which is instant on
   * loopback.
   */
  void read(Duration handshake) throws InterruptedException {
    byte[] buffer = new byte[SEGMENT];
    try {
      InputStream in = from.getInputStream();
      int length = in.read(buffer);
      LinkDirection.sleepUntil(System.nanoTime() + handshake.toNanos());
      for (; length > 0; length = in.read(buffer)) {
        window.acquire(length);
        underWay.add(new Segment(Arrays.copyOf(buffer, length), direction.send(length)));
      }
    } catch (IOException e) {
      // A reset ends the stream too.
    }
    underWay.add(new Segment(new byte[0], direction.send(0)));
  }

  /** Returns at the end of the stream, and throws if the receiver has gone. */
  void write() throws IOException, InterruptedException {
    while (true) {
      Segment segment = underWay.take();
      LinkDirection.sleepUntil(segment.arrival());
      if (segment.bytes().length == 0) {
        to.shutdownOutput();
        return;
      }
      to.getOutputStream().write(segment.bytes());
      window.release(segment.bytes().length);
    }
  }
}
