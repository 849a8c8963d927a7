package dev.classvault.client.transport;

import dev.classvault.client.jvm.BulkStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;

/**
 * A socket that gives up on a peer that is silent or trickles. It lies beneath TLS and HTTP, so the
 * rule holds for handshakes and headers too: waiting spends an allowance, and each byte that
 * arrives earns one millisecond of it back.
 */
final class PacedSocket extends Socket {
  private Deadline deadline;
  private long mostNanos;
  private long leftNanos;

  PacedSocket(Proxy proxy, Deadline deadline) {
    super(proxy);
    this.deadline = deadline;
    allow(deadline, (int) deadline.leftMillis());
  }

  /** Starts afresh, for the call with this deadline and with this as the longest wait. */
  void allow(Deadline next, int millis) {
    deadline = next;
    mostNanos = TimeUnit.MILLISECONDS.toNanos(millis);
    leftNanos = mostNanos;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new Paced(super.getInputStream());
  }

  private final class Paced extends BulkStream {
    private final InputStream in;

    Paced(InputStream in) {
      this.in = in;
    }

    @Override
    public int available() throws IOException {
      return in.available();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      long allowed = TimeUnit.NANOSECONDS.toMillis(leftNanos);
      if (deadline.isStrict() && deadline.leftMillis() <= 0) {
        throw new SocketTimeoutException();
      }
      setSoTimeout(
          (int)
              Math.max(
                  1, deadline.isStrict() ? Math.min(allowed, deadline.leftMillis()) : allowed));
      int count = 0;
      long start = System.nanoTime();
      try {
        count = in.read(buffer, offset, length);
        return count;
      } finally {
        long earned = TimeUnit.MILLISECONDS.toNanos(Math.max(count, 0));
        leftNanos = Math.min(mostNanos, leftNanos - deadline.chargeSince(start) + earned);
      }
    }
  }
}
