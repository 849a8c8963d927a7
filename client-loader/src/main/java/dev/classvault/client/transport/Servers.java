package dev.classvault.client.transport;

import dev.classvault.client.jvm.Threads;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.Refusal;
import dev.classvault.proto.signed.LicenseTerms;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;

/**
 * A license's servers. A call goes to the one that last answered, fails over, and retries with
 * jitter. It ends in a result, a {@link RefusalException} or a {@link Failure}.
 */
public final class Servers implements AutoCloseable {
  /**
   * Reads a body. After an IOException the call tries again, and after a {@link Failure} only on
   * other servers.
   */
  public interface Reader<T> {
    T read(InputStream body) throws IOException;
  }

  /** Returns if a refusal is authentic and current, and otherwise throws a {@link Failure}. */
  public interface RefusalCheck {
    void verify(Refusal refusal);
  }

  /** A refusal's proof holds a license record, whose grant grows with each rotation. */
  private static final int REFUSAL_BYTES = 1 << 20;

  private final Transport transport;
  private final LicenseTerms terms;
  private final String authorization;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile int preferred;

  public Servers(Transport transport, LicenseTerms terms, Token token) {
    if (terms.servers().isEmpty()) {
      throw Failure.badData("the license names no server.", "Ask the publisher for a new one.");
    }
    this.transport = transport;
    this.terms = terms;
    this.authorization = token.header();
  }

  /**
   * A revocation ends the call at once. Any other refusal may come from a replica that lags, so it
   * stands only if no other server gives a result.
   *
   * @param body empty for a GET
   * @param strict as for a {@link Deadline}
   */
  public <T> T call(
      String path,
      byte[] body,
      RetryPolicy policy,
      boolean strict,
      Reader<T> reader,
      RefusalCheck check) {
    int count = terms.servers().size();
    Deadline deadline = new Deadline(policy.millis(), strict);
    RetrySchedule schedule = new RetrySchedule(policy, count, preferred);
    RefusalException refusal = null;
    Failure wrongAnswer = null;
    String cause = "the loader is closed";
    while (true) {
      int server = schedule.next(deadline.leftMillis());
      long start = System.nanoTime();
      if (server == RetrySchedule.NONE
          || Threads.await(closed, schedule.pauseMillis(server, deadline.leftMillis()))) {
        throw refusal != null ? refusal : wrongAnswer != null ? wrongAnswer : unreachable(cause);
      }
      deadline.chargeSince(start);
      String url = terms.servers().get(server);
      int timeout = (int) Math.max(1, Math.min(policy.timeoutMillis(count), deadline.leftMillis()));
      try {
        var request =
            new Transport.Request(url, terms.authority(), authorization, path, body, timeout);
        T result = read(transport.send(request, deadline), reader, check);
        preferred = server;
        return result;
      } catch (IOException e) {
        AttemptFailure failure =
            e instanceof AttemptFailure named ? named : AttemptFailure.of(url, e);
        cause = String.valueOf(failure.getMessage());
        schedule.retry(server, deadline.leftMillis(), failure.retryAfter().toMillis());
      } catch (RefusalException e) {
        if (e.refusal().reason() == Refusal.Reason.REVOKED) {
          throw e;
        }
        refusal = e;
        schedule.drop(server);
      } catch (Failure e) {
        wrongAnswer = e;
        schedule.drop(server);
      }
    }
  }

  private static <T> T read(Transport.Response response, Reader<T> reader, RefusalCheck check)
      throws IOException {
    try (InputStream body = response.body()) {
      if (response.status() == Transport.Status.NOT_FOUND) {
        throw missingObject();
      } else if (response.status() == Transport.Status.REFUSED) {
        Refusal refusal = Refusal.decode(body.readNBytes(REFUSAL_BYTES));
        check.verify(refusal);
        throw new RefusalException(refusal);
      }
      T result = reader.read(body);
      try {
        int unused = body.read();
      } catch (IOException e) {
        // Reaching the end only lets the connection be used again.
      }
      return result;
    }
  }

  /** For a server that says that it has no such object. */
  public static Failure missingObject() {
    return Failure.altered("the server's store is damaged: it lacks an object of the release.");
  }

  private static Failure unreachable(String cause) {
    return Failure.unreachable(
        "cannot reach the class server (" + cause + ").",
        "Check the network and any proxy settings, then start the application again.");
  }

  public boolean isClosed() {
    return closed.getCount() == 0;
  }

  /** Ends the retries. The transport's owner closes that. */
  @Override
  public void close() {
    closed.countDown();
  }
}
