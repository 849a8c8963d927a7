package dev.classvault.client.transport;

import dev.classvault.client.jvm.BulkStream;
import dev.classvault.proto.protocol.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Deque;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/**
 * HTTPS from this process, over a pool of connections and a TLS context of its own. Call it only
 * from the client's threads: an interrupt closes a virtual thread's socket.
 */
public final class HttpTransport implements Transport {
  /** Copied, since the application may change its proxy settings later. */
  private final Properties properties = (Properties) System.getProperties().clone();

  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;
  private @Nullable SSLSocketFactory tls;

  @Override
  public Response send(Request request, Deadline deadline) throws IOException {
    Connection connection = idle.pollFirst();
    if (connection != null && connection.route().server().toString().equals(request.server())) {
      try {
        return interpret(connection, connection.send(request, deadline));
      } catch (AttemptFailure | SocketTimeoutException e) {
        closeIdleConnections();
        throw fail(connection, e);
      } catch (IOException closedWhileIdle) {
        // A new connection follows.
      }
    }
    discard(connection);
    connection = new Connection(Route.to(request.server(), properties, System.getenv()));
    open.add(connection);
    try {
      if (closed) {
        throw new SocketException("closed");
      }
      connection.connect(tls(request.authority()), deadline, request.timeoutMillis());
      return interpret(connection, connection.send(request, deadline));
    } catch (IOException e) {
      throw fail(connection, e);
    }
  }

  private synchronized SSLSocketFactory tls(byte[] authority) {
    if (tls == null) {
      tls = ServerTrustManager.sockets(authority);
    }
    return tls;
  }

  /** A class server marks its answers by their media type, which a proxy's pages lack. */
  private Response interpret(Connection connection, ClassicHttpResponse response)
      throws IOException {
    Header header = response.getFirstHeader("Content-Type");
    String type = header == null ? "" : header.getValue().split(";", -1)[0].strip();
    int code = response.getCode();
    HttpEntity entity = response.getEntity();
    Body body =
        new Body(connection, entity == null ? InputStream.nullInputStream() : entity.getContent());
    if (code / 100 == 4 && type.equals(Protocol.REFUSAL_TYPE)) {
      return new Response(Status.REFUSED, body);
    } else if ((code == 200 || code == 404) && type.equals(Protocol.OBJECT_TYPE)) {
      return new Response(code == 200 ? Status.OK : Status.NOT_FOUND, body);
    }
    throw code == 200
        ? new AttemptFailure("something other than a class server answered", Duration.ZERO)
        : AttemptFailure.status("it", response);
  }

  private AttemptFailure fail(Connection connection, IOException cause) {
    discard(connection);
    return AttemptFailure.of(connection.route(), cause);
  }

  private void discard(@Nullable Connection connection) {
    if (connection != null) {
      open.remove(connection);
      connection.close();
    }
  }

  @Override
  public void closeIdleConnections() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      discard(connection);
    }
  }

  @Override
  public void close() {
    closed = true;
    open.forEach(this::discard);
  }

  /** Returns its connection to the pool if it was read to its end. */
  private final class Body extends BulkStream {
    private final Connection connection;
    private final InputStream content;
    private boolean ended;

    Body(Connection connection, InputStream content) {
      this.connection = connection;
      this.content = content;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      try {
        int count = content.read(buffer, offset, length);
        ended = count < 0;
        return count;
      } catch (IOException e) {
        throw fail(connection, e);
      }
    }

    @Override
    public void close() {
      if (ended) {
        idle.addFirst(connection);
      } else {
        discard(connection);
      }
    }
  }
}
