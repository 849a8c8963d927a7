package dev.classvault.it.publisher;

import static dev.classvault.it.publisher.Versions.APP;
import static dev.classvault.it.publisher.Versions.STABLE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.layout.Names;
import dev.classvault.proto.layout.StoreLayout;
import dev.classvault.proto.license.Token;
import dev.classvault.proto.protocol.LaunchResponse;
import dev.classvault.proto.protocol.Protocol;
import dev.classvault.proto.schema.PointerMessage;
import dev.classvault.proto.schema.ReleaseRecordMessage;
import dev.classvault.proto.wire.Message;
import dev.classvault.store.Store;
import dev.classvault.tool.tls.TlsFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * A server with the right certificate that checks nothing, and offers whatever lies in the store.
 * Every refusal in a test against it is the client's own.
 */
final class CollusiveServer implements AutoCloseable {
  private final Store store;
  private final HttpsServer server;

  CollusiveServer(Store store, TlsFolder tls) throws IOException, GeneralSecurityException {
    this.store = store;
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(context(tls)));
    server.createContext(Protocol.APPS, this::answer);
    server.start();
  }

  String url() {
    return "https://localhost:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String address = exchange.getRequestURI().toString();
      byte[] body;
      if (address.contains("/launch")) {
        body = launch(Token.fromHeader(exchange.getRequestHeaders().getFirst("Authorization")));
      } else if (address.endsWith("/blocks")) {
        body = blocks(exchange.getRequestBody());
      } else {
        body = object(Hash.fromHex(address.substring(address.length() - 2 * Hash.LENGTH)));
      }
      exchange.getResponseHeaders().set("Content-Type", Protocol.OBJECT_TYPE);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  /** The release that the pointer names, or any other if it names none here. */
  private byte[] launch(Token token) throws IOException {
    byte[] pointer = store.get(StoreLayout.pointer(APP, STABLE));
    String id =
        HexFormat.of().formatHex(Message.parse(new PointerMessage(), unverified(pointer)).release);
    List<Store.Item> releases = store.list(StoreLayout.releases(APP));
    byte[] release =
        store.get(
            releases.stream()
                .filter(
                    item ->
                        id.startsWith(item.name().substring(StoreLayout.releases(APP).length())))
                .findAny()
                .orElse(releases.get(0))
                .name());
    byte[] manifest =
        object(
            Hash.fromBytes(
                Message.parse(new ReleaseRecordMessage(), unverified(release)).manifest.hash));
    byte[] license = store.get(StoreLayout.license(token.hash().prefix(Names.LICENSE_ID_DIGITS)));
    return new LaunchResponse(
            store.get(StoreLayout.KEY_LIST),
            license,
            pointer,
            release,
            manifest,
            Instant.now().getEpochSecond())
        .encode();
  }

  private static byte[] unverified(byte[] signed) {
    return Arrays.copyOfRange(signed, 4, signed.length - 64);
  }

  private byte[] blocks(InputStream hashes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (byte[] hash = hashes.readNBytes(Hash.LENGTH);
        hash.length > 0;
        hash = hashes.readNBytes(Hash.LENGTH)) {
      byte[] object = object(Hash.fromBytes(hash));
      out.writeInt(object.length);
      out.write(object);
    }
    return bytes.toByteArray();
  }

  private byte[] object(Hash hash) throws IOException {
    return store.get(StoreLayout.object(APP, hash));
  }

  private static SSLContext context(TlsFolder tls) throws IOException, GeneralSecurityException {
    byte[] der =
        Base64.getMimeDecoder()
            .decode(Files.readString(tls.privateKey()).replaceAll("-----.*", ""));
    KeyStore keys = KeyStore.getInstance("JKS");
    keys.load(null, null);
    keys.setKeyEntry(
        "server",
        KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(der)),
        new char[0],
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(Files.readAllBytes(tls.chain())))
            .toArray(Certificate[]::new));
    KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
    managers.init(keys, new char[0]);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    return context;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
