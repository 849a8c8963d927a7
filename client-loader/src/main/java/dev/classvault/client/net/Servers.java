package dev.classvault.client.net;

import static java.util.Objects.requireNonNull;

import dev.classvault.client.process.Outcome;
import dev.classvault.proto.failure.Failure;
import dev.classvault.proto.license.LicenseTerms;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.protocol.Refusal;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.jspecify.annotations.Nullable;

/**
 * A license's servers. A call goes to the one that last answered, fails over, and retries with
 * jitter. It ends in a result, {@link Refused}, or a {@link Failure}. Call it only from the
 * client's own threads: an interrupt closes a virtual thread's socket.
 */
public final class Servers implements AutoCloseable {
  /**
   * Reads a body. An IOException makes the call try again, and a {@link Failure} makes it ask the
   * other servers once.
   */
  public interface Reader<T> {
    T read(InputStream body) throws IOException;
  }

  private static final int REFUSAL_BYTES = 4096;
  private static final String TOO_SLOW = "no answer in time";

  private final List<Route> routes = new ArrayList<>();
  private final byte[] authority;
  private final String authorization;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final Outcome<Boolean> closed = new Outcome<>();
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
      tls = Trust.sockets(authority);
    }
    return tls;
  }

  /** A GET, or a POST if there is a body. */
  public <T> T call(String path, byte @Nullable [] body, Deadline deadline, Reader<T> reader) {
    Patience patience = deadline.patience();
    int first = preferred;
    int silence = patience.silence(routes.size());
    String cause = "the loader is closed";
    Failure damage = null;
    for (int attempt = 0; attempt < patience.rounds() * routes.size(); attempt++) {
      int round = attempt / routes.size();
      long pause =
          round == 0 || attempt % routes.size() != 0
              ? 0
              : jitter(Math.min(200L << (round - 1), 3_000));
      long left = deadline.leftMillis() - pause;
      if (left <= 100 || (round > 0 && damage != null) || closesDuring(pause, deadline)) {
        break;
      }
      int chosen = (first + attempt) % routes.size();
      try {
        T result =
            attempt(
                routes.get(chosen), path, body, deadline, (int) Math.min(silence, left), reader);
        preferred = chosen;
        return result;
      } catch (IOException e) {
        cause = routes.get(chosen) + ": " + describe(e);
      } catch (Failure e) {
        damage = e;
      }
    }
    throw damage != null ? damage : unreachable(cause);
  }

  private boolean closesDuring(long pauseMillis, Deadline deadline) {
    deadline.beginWait();
    boolean done = closed.await(pauseMillis);
    deadline.endWait();
    return done;
  }

  /** Passes over the server that last answered. */
  public void preferNext() {
    preferred = (preferred + 1) % routes.size();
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

  private static long jitter(long millis) {
    return millis / 2 + ThreadLocalRandom.current().nextLong(millis / 2 + 1);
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
    } else if (e.getCause() instanceof CertificateException untrusted) {
      return "its certificate is not accepted: "
          + String.valueOf(untrusted.getMessage()).replaceAll("[\\w.]+Exception: ", "");
    }
    return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
  }

  private <T> T attempt(
      Route route,
      String path,
      byte @Nullable [] body,
      Deadline deadline,
      int timeout,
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
      T result = reader.read(accepted(response));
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

  private static InputStream accepted(Connection.Response response) throws IOException {
    if (response.status() / 100 == 4 && response.type().equals(Protocol.REFUSAL_TYPE)) {
      throw new Refused(Refusal.decode(response.body().readNBytes(REFUSAL_BYTES)));
    } else if (response.status() == 404 && response.type().equals(Protocol.OBJECT_TYPE)) {
      throw lacking();
    } else if (response.status() != 200) {
      throw new IOException("it answered " + response.status());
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
