package dev.classvault.client.net;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

/**
 * A socket that gives up on a peer that is silent or trickles. It lies beneath TLS and HTTP, so the
 * rule holds for handshakes and headers too: waiting spends an allowance, and each byte that
 * arrives earns one millisecond of it back.
 */
final class PacedSocket extends Socket {
  private long mostNanos;
  private long leftNanos;

  PacedSocket(Proxy proxy) {
    super(proxy);
  }

  /** Starts afresh, with this as the longest wait. */
  void allow(int millis) {
    mostNanos = TimeUnit.MILLISECONDS.toNanos(millis);
    leftNanos = mostNanos;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new Paced(super.getInputStream());
  }

  private final class Paced extends FilterInputStream {
    Paced(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      long start = System.nanoTime();
      setSoTimeout((int) Math.max(1, TimeUnit.NANOSECONDS.toMillis(leftNanos)));
      int count = 0;
      try {
        count = in.read(buffer, offset, length);
        return count;
      } finally {
        long earned = TimeUnit.MILLISECONDS.toNanos(Math.max(count, 0));
        leftNanos = Math.min(mostNanos, leftNanos - (System.nanoTime() - start) + earned);
      }
    }
  }
}
