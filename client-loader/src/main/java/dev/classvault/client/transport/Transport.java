package dev.classvault.client.transport;

import java.io.IOException;
import java.io.InputStream;

/** Makes one attempt at a request. The launcher's makes it in another process. */
public interface Transport extends AutoCloseable {
  /**
   * One HTTP request.
   *
   * @param authority the publisher's certificate authority, as X.509 DER
   * @param body empty for a GET, and otherwise POSTed
   * @param timeoutMillis the longest that the server may stay silent
   */
  record Request(
      String server,
      byte[] authority,
      String authorization,
      String path,
      byte[] body,
      int timeoutMillis) {}

  /** The answers that only a class server gives. */
  enum Status {
    OK,
    REFUSED,
    NOT_FOUND
  }

  /** The caller closes the body. */
  record Response(Status status, InputStream body) {}

  /**
   * Charges the time that it waits for the network to the deadline, as reads of the body do.
   *
   * @throws AttemptFailure here and from the body, for no answer or any other
   */
  Response send(Request request, Deadline deadline) throws IOException;

  /** Gets ready for a request that is about to come. */
  default void prepare() {}

  /** So that a running program holds no connection on the server. */
  void closeIdleConnections();

  /** Also ends the requests in progress. */
  @Override
  void close();
}
