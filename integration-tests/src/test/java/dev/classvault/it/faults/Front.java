package dev.classvault.it.faults;

import dev.classvault.tool.tls.TlsFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;

/** A TLS proxy in front of a real server, whose responses pass through a {@link Fault}. */
final class Front implements AutoCloseable {
  /** A request, and what the real server answered. */
  record Exchange(String path, byte[] request, int status, String type, byte[] body) {
    boolean isLaunch() {
      return path.contains("/launch");
    }

    boolean isBatch() {
      return path.endsWith("/blocks");
    }

    /** Whether it asks for this object of the store. */
    boolean wants(Path object) {
      return (path + HexFormat.of().formatHex(request)).contains(object.getFileName().toString());
    }
  }

  private final SSLSocketFactory tls;
  private final int originPort;
  private final Listener listener;
  private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();
  private volatile Fault fault = Fault.NONE;

  Front(TlsFolder folder, int originPort) throws IOException, GeneralSecurityException {
    this.tls = sockets(folder);
    this.originPort = originPort;
    this.listener = new Listener(this::serve);
  }

  static SSLSocketFactory sockets(TlsFolder folder) throws IOException, GeneralSecurityException {
    String pem = Files.readString(folder.privateKey()).replaceAll("-----.*-----", "");
    PrivateKey key =
        KeyFactory.getInstance("EC")
            .generatePrivate(new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem)));
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry("server", key, new char[0], certificates(folder.chain()));
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(store, new char[0]);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context.getSocketFactory();
  }

  static Certificate[] certificates(Path pem) throws IOException, GeneralSecurityException {
    try (InputStream in = Files.newInputStream(pem)) {
      return CertificateFactory.getInstance("X.509")
          .generateCertificates(in)
          .toArray(Certificate[]::new);
    }
  }

  private void serve(Socket plain) throws IOException, InterruptedException {
    Socket socket = tls.createSocket(plain, null, true);
    while (true) {
      String head = Listener.readHead(socket.getInputStream());
      int length = Integer.parseInt("0" + Listener.header(head, "Content-Length"));
      Exchange exchange = forward(head, socket.getInputStream().readNBytes(length));
      exchanges.add(exchange);
      fault.respond(exchange, socket.getOutputStream());
    }
  }

  private Exchange forward(String head, byte[] body) throws IOException {
    String path = head.split(" ", 3)[1];
    URL url = URI.create("http://localhost:" + originPort + path).toURL();
    HttpURLConnection origin = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    origin.setRequestProperty("Authorization", Listener.header(head, "Authorization"));
    if (body.length > 0) {
      origin.setDoOutput(true);
      origin.getOutputStream().write(body);
    }
    int status = origin.getResponseCode();
    try (InputStream in = status == 200 ? origin.getInputStream() : origin.getErrorStream()) {
      byte[] answer = in == null ? new byte[0] : in.readAllBytes();
      return new Exchange(path, body, status, origin.getContentType(), answer);
    }
  }

  /** From now on. */
  void inject(Fault next) {
    fault = next;
  }

  List<Exchange> exchanges() {
    return exchanges;
  }

  String url() {
    return Scenario.url(listener.port());
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
