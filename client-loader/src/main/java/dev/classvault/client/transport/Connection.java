package dev.classvault.client.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.classvault.client.jvm.Task;
import dev.classvault.proto.protocol.Protocol;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/** One kept-alive connection. One thread uses it at a time, and any thread may close it. */
final class Connection implements AutoCloseable {
  private static final Http1Config LIMITS =
      Http1Config.custom()
          .setMaxLineLength(8192)
          .setMaxHeaderCount(100)
          .setMaxEmptyLineCount(10)
          .build();

  private static final int INTERIM_RESPONSES = 100;

  private final Route route;
  private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
  private volatile @Nullable PacedSocket socket;
  private volatile boolean closed;

  Connection(Route route) {
    this.route = route;
  }

  Route route() {
    return route;
  }

  void connect(SSLSocketFactory tls, Deadline deadline, int timeoutMillis) throws IOException {
    PacedSocket plain;
    long start = System.nanoTime();
    try {
      plain = openSocket(deadline, timeoutMillis);
    } finally {
      deadline.chargeSince(start);
    }
    plain.setTcpNoDelay(true);
    plain.allow(deadline, timeoutMillis);
    Socket carrier = plain;
    if (route.proxy().type() == Proxy.Type.HTTP) {
      if (route.tlsToProxy()) {
        InetSocketAddress proxy = (InetSocketAddress) route.proxy().address();
        carrier = handshake(tls, plain, proxy.getHostString(), proxy.getPort(), "the proxy's");
      }
      tunnel(carrier);
    }
    http.bind(handshake(tls, carrier, route.host(), route.port(), "its"));
  }

  private static Socket handshake(
      SSLSocketFactory tls, Socket carrier, String host, int port, String whose)
      throws IOException {
    SSLSocket secure = (SSLSocket) tls.createSocket(carrier, host, port, true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
    secure.setSSLParameters(parameters);
    try {
      secure.startHandshake();
      return secure;
    } catch (SSLException e) {
      if (e.getCause() instanceof CertificateException untrusted) {
        throw AttemptFailure.lasting(
            whose
                + " certificate is not accepted: "
                + String.valueOf(untrusted.getMessage()).replaceAll("[\\w.]+Exception: ", ""));
      }
      throw e;
    }
  }

  private PacedSocket openSocket(Deadline deadline, int timeoutMillis) throws IOException {
    Proxy proxy = route.proxy();
    InetSocketAddress target =
        proxy.type() == Proxy.Type.HTTP
            ? (InetSocketAddress) proxy.address()
            : InetSocketAddress.createUnresolved(route.host(), route.port());
    if (proxy.type() == Proxy.Type.SOCKS) {
      return dial(new PacedSocket(proxy, deadline), target, timeoutMillis);
    }
    List<InetAddress> addresses = alternateFamilies(resolve(target.getHostString(), timeoutMillis));
    // The addresses share the time-out, but each gets enough of it for a distant host.
    int share = Math.max(timeoutMillis / addresses.size(), Math.min(timeoutMillis / 2 + 1, 1_000));
    long start = System.nanoTime();
    IOException first = null;
    for (InetAddress address : addresses) {
      try {
        return dial(
            new PacedSocket(Proxy.NO_PROXY, deadline),
            new InetSocketAddress(address, target.getPort()),
            share);
      } catch (IOException e) {
        first = first == null ? e : first;
        if (closed || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= timeoutMillis) {
          break;
        }
      }
    }
    throw requireNonNull(first);
  }

  /** On another thread, since the resolver has no time-out. */
  private static InetAddress[] resolve(String host, int timeoutMillis) throws IOException {
    Task<InetAddress[]> lookUp =
        Task.start(
            "resolve",
            () -> {
              try {
                return InetAddress.getAllByName(host);
              } catch (UnknownHostException e) {
                return new InetAddress[0];
              }
            });
    if (!lookUp.await(timeoutMillis)) {
      throw new SocketTimeoutException();
    } else if (lookUp.get().length == 0) {
      throw new UnknownHostException("no such host");
    }
    return lookUp.get();
  }

  /** The resolver's order, but with IPv4 and IPv6 in turn, since either may have no route. */
  static List<InetAddress> alternateFamilies(InetAddress[] addresses) {
    List<InetAddress> ordered = new ArrayList<>();
    List<InetAddress> otherFamily = new ArrayList<>();
    for (InetAddress address : addresses) {
      (address.getClass() == addresses[0].getClass() ? ordered : otherFamily).add(address);
    }
    for (int i = 0; i < otherFamily.size(); i++) {
      ordered.add(Math.min(2 * i + 1, ordered.size()), otherFamily.get(i));
    }
    return ordered;
  }

  private PacedSocket dial(PacedSocket opened, InetSocketAddress address, int timeoutMillis)
      throws IOException {
    socket = opened;
    try {
      if (closed) {
        throw new SocketException("closed");
      }
      opened.connect(address, timeoutMillis);
      return opened;
    } catch (IOException e) {
      opened.close();
      throw e;
    }
  }

  private void tunnel(Socket toProxy) throws IOException {
    String authority = route.server().getHost() + ":" + route.port();
    ClassicHttpRequest request = new BasicClassicHttpRequest("CONNECT", null, null, authority);
    request.addHeader("Host", authority);
    String credentials = route.credentials();
    if (credentials != null) {
      request.addHeader(
          "Proxy-Authorization",
          "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }
    DefaultBHttpClientConnection proxy = new DefaultBHttpClientConnection(LIMITS);
    proxy.bind(toProxy);
    ClassicHttpResponse response = exchange(proxy, request);
    int status = response.getCode();
    if (status == 407) {
      throw AttemptFailure.lasting(
          credentials == null ? "the proxy wants a password" : "the proxy refused the password");
    } else if (status != 200) {
      throw AttemptFailure.status("the proxy", response);
    }
  }

  ClassicHttpResponse send(Transport.Request sent, Deadline deadline) throws IOException {
    requireNonNull(socket).allow(deadline, sent.timeoutMillis());
    byte[] body = sent.body();
    ClassicHttpRequest request =
        new BasicClassicHttpRequest(
            body.length == 0 ? "GET" : "POST",
            null,
            null,
            route.server().getRawPath() + sent.path());
    request.addHeader("Host", route.server().getRawAuthority());
    request.addHeader("Authorization", sent.authorization());
    request.addHeader("User-Agent", "classvault");
    request.addHeader("Accept-Encoding", "identity");
    if (body.length > 0) {
      request.addHeader("Content-Type", Protocol.OBJECT_TYPE);
      request.addHeader("Content-Length", Integer.toString(body.length));
      request.setEntity(new ByteArrayEntity(body, null));
    }
    ClassicHttpResponse response = exchange(http, request);
    try {
      http.receiveResponseEntity(response);
    } catch (HttpException e) {
      throw notHttp(e);
    }
    return response;
  }

  private static ClassicHttpResponse exchange(
      DefaultBHttpClientConnection http, ClassicHttpRequest request) throws IOException {
    try {
      http.sendRequestHeader(request);
      if (request.getEntity() != null) {
        http.sendRequestEntity(request);
      }
      http.flush();
      for (int interim = 0; interim <= INTERIM_RESPONSES; interim++) {
        ClassicHttpResponse response = http.receiveResponseHeader();
        if (response == null) {
          throw new EOFException("the connection was closed with no answer");
        } else if (response.getCode() >= 200) {
          return response;
        }
      }
      throw new IOException("it sends nothing but interim responses");
    } catch (HttpException e) {
      throw notHttp(e);
    }
  }

  private static IOException notHttp(HttpException cause) {
    return new IOException("the answer is not HTTP", cause);
  }

  /** Closes the socket beneath TLS, which never blocks. */
  @Override
  public void close() {
    closed = true;
    Socket open = socket;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      socket = null;
    }
  }
}
