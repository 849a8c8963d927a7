package dev.classvault.client.transport;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.jvm.Promise;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.LicenseTerms;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.jspecify.annotations.Nullable;

/**
 * A license's servers. A call goes to the one that last answered, fails over, and retries with
 * jitter. It ends in a result, {@link RefusalException}, or a {@link Failure}. Call it only from the
 * client's own threads: an interrupt closes a virtual thread's socket.
 */
public final class Servers implements AutoCloseable {
  /**
   * Reads a body. An IOException makes the call try again, and a {@link Failure} or {@link RefusalException}
   * leaves it to the other servers.
   */
  public interface Reader<T> {
    T read(InputStream body) throws IOException;
  }

  /** Decides what a server's refusal counts for. */
  public interface RefusalCheck {
    /** Returns if the refusal is sound and current, and otherwise throws a {@link Failure}. */
    void verify(Refusal refusal);
  }

  /** A refusal's proof holds a license record, whose grant grows with each rotation. */
  private static final int REFUSAL_BYTES = 1 << 20;

  private static final String TOO_SLOW = "no answer in time";

  private final List<Route> routes = new ArrayList<>();
  private final byte[] authority;
  private final String authorization;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final Promise<Boolean> closed = new Promise<>();
  private volatile int preferred;
  private @Nullable SSLSocketFactory tls;

  /** Reads the proxy settings now, before the application can change them. */
  public Servers(LicenseTerms terms, Token token) {
    for (String server : terms.servers()) {
      routes.add(Route.to(server, System.getProperties(), System.getenv()));
    }
    if (routes.isEmpty()) {
      throw Failure.badData("the license names no server.", "Ask the publisher for a new one.");
    }
    authority = terms.authority();
    authorization = token.header();
  }

  private synchronized SSLSocketFactory tls() {
    if (tls == null) {
      tls = ServerTrustManager.sockets(authority);
    }
    return tls;
  }

  /**
   * A GET, or a POST if there is a body. A revocation ends the call at once. Any other refusal may
   * come from a copy that lags, so it stands only if no other server gives a result.
   */
  public <T> T call(
      String path,
      byte @Nullable [] body,
      Deadline deadline,
      RefusalCheck check,
      Reader<T> reader) {
    RetrySchedule schedule = new RetrySchedule(deadline.patience(), routes.size(), preferred);
    int silence = deadline.patience().silence(routes.size());
    String cause = "the loader is closed";
    RefusalException refused = null;
    Failure wrongAnswer = null;
    while (true) {
      long left = deadline.leftMillis();
      int server = schedule.next(left);
      if (server == RetrySchedule.NONE
          || closesDuring(schedule.pauseMillis(server, left), deadline)) {
        throw refused != null ? refused : wrongAnswer != null ? wrongAnswer : unreachable(cause);
      }
      Route route = routes.get(server);
      int timeout = (int) Math.max(1, Math.min(silence, deadline.leftMillis()));
      try {
        T result = attempt(route, path, body, deadline, timeout, check, reader);
        preferred = server;
        return result;
      } catch (IOException e) {
        cause = route + ": " + describe(e);
        long retryAfter = e instanceof AttemptFailure rejected ? rejected.retryAfterMillis() : 0;
        schedule.retry(server, deadline.leftMillis(), retryAfter);
      } catch (RefusalException e) {
        if (e.refusal().reason() == Refusal.Reason.REVOKED) {
          throw e;
        }
        refused = e;
        schedule.drop(server);
      } catch (Failure e) {
        wrongAnswer = e;
        schedule.drop(server);
      }
    }
  }

  private boolean closesDuring(long pauseMillis, Deadline deadline) {
    deadline.beginWait();
    boolean done = closed.await(pauseMillis);
    deadline.endWait();
    return done;
  }

  /** For a caller that has stopped waiting. */
  public Failure silent() {
    return unreachable(routes.get(preferred) + ": " + TOO_SLOW);
  }

  /** For the server's own word that it has no such object. */
  public static Failure lacking() {
    return Failure.altered("the server's store is damaged: it lacks an object of the release.");
  }

  private static Failure unreachable(String cause) {
    return Failure.unreachable(
        "cannot reach the class server (" + cause + ").",
        "Check the network and any proxy settings, then start the application again.");
  }

  private static String describe(IOException e) {
    if (e instanceof UnknownHostException) {
      return "no such host";
    } else if (e instanceof SocketTimeoutException) {
      return TOO_SLOW;
    } else if (e instanceof ConnectionClosedException
        || e instanceof TruncatedChunkException
        || e instanceof EOFException) {
      return "the answer was cut short";
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  private <T> T attempt(
      Route route,
      String path,
      byte @Nullable [] body,
      Deadline deadline,
      int timeout,
      RefusalCheck check,
      Reader<T> reader)
      throws IOException {
    Connection connection = idle.pollFirst();
    boolean reusable = false;
    try {
      Connection.Response response = null;
      if (connection != null && connection.route().server().equals(route.server())) {
        response = sendOnIdle(connection, path, body, deadline, timeout);
      }
      if (connection == null || response == null) {
        discard(connection);
        connection = new Connection(route);
        open.add(connection);
        if (closed.isDone()) {
          throw new SocketException("closed");
        }
        connection.connect(tls(), deadline, timeout);
        response = connection.send(path, authorization, body, deadline, timeout);
      }
      T result = reader.read(accepted(response, check));
      reusable = isAtEnd(response.body());
      return result;
    } finally {
      if (reusable) {
        idle.addFirst(requireNonNull(connection));
      } else {
        discard(connection);
      }
    }
  }

  /** What follows a whole result can only cost the connection. */
  private static boolean isAtEnd(InputStream body) {
    try {
      return body.read() < 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** Null if the server closed the connection while it lay idle. */
  private Connection.@Nullable Response sendOnIdle(
      Connection connection, String path, byte @Nullable [] body, Deadline deadline, int timeout)
      throws IOException {
    try {
      return connection.send(path, authorization, body, deadline, timeout);
    } catch (SocketTimeoutException e) {
      disconnect();
      throw e;
    } catch (IOException e) {
      return null;
    }
  }

  private static InputStream accepted(Connection.Response response, RefusalCheck check)
      throws IOException {
    if (response.status() / 100 == 4 && response.type().equals(Protocol.REFUSAL_TYPE)) {
      Refusal refusal = Refusal.decode(response.body().readNBytes(REFUSAL_BYTES));
      check.verify(refusal);
      throw new RefusalException(refusal);
    } else if (response.status() == 404 && response.type().equals(Protocol.OBJECT_TYPE)) {
      throw lacking();
    } else if (response.status() != 200) {
      throw AttemptFailure.status("it", response.head());
    } else if (!response.type().equals(Protocol.OBJECT_TYPE)) {
      throw new IOException("something other than a class server answered");
    }
    return response.body();
  }

  private void discard(@Nullable Connection connection) {
    if (connection != null) {
      open.remove(connection);
      connection.close();
    }
  }

  /** Closes the idle connections, so that a running program holds none on the server. */
  public void disconnect() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      discard(connection);
    }
  }

  /** Ends the calls in progress too. */
  @Override
  public void close() {
    closed.complete(true);
    for (Connection connection : open) {
      discard(connection);
    }
  }
}
