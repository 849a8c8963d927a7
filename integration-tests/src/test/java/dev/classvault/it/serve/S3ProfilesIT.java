package dev.classvault.it.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles in ~/.aws, with every AWS service played by one server on loopback. */
class S3ProfilesIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path home;

  /** The path and the Authorization header of each request to S3. */
  private final List<String> listings = new CopyOnWriteArrayList<>();

  private HttpServer aws;

  @BeforeEach
  void startAws() throws IOException {
    aws = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    aws.createContext("/", this::answer);
    aws.start();
  }

  @AfterEach
  void stopAws() {
    aws.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String body =
          switch (path) {
            case "/token" -> "{\"accessToken\": \"renewed\", \"expiresIn\": 3600}";
            case "/federation/credentials" ->
                """
                {"roleCredentials": {"accessKeyId": "SSO-%s", "secretAccessKey": "s",
                 "sessionToken": "t", "expiration": 99999999999999}}"""
                    .formatted(exchange.getRequestHeaders().getFirst("x-amz-sso_bearer_token"));
            default -> {
              listings.add(path + " " + exchange.getRequestHeaders().getFirst("Authorization"));
              yield "<ListBucketResult/>";
            }
          };
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  /** By name, since the SDK never puts a bucket before an address. */
  private String endpoint() {
    return "http://localhost:" + aws.getAddress().getPort();
  }

  private void write(String name, String text) throws IOException {
    Path file = home.resolve(".aws").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static String hex(String algorithm, String text) throws GeneralSecurityException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
  }

  private Command serve() throws IOException {
    Command serve =
        Programs.classvault(
            vault, "serve", "--plain-http", "--port", "0", "--store", "s3://bucket");
    for (String name : System.getenv().keySet()) {
      serve = name.startsWith("AWS_") ? serve.withoutEnv(name) : serve;
    }
    return serve.env("HOME", home.toString()).env("AWS_EC2_METADATA_DISABLED", "true");
  }

  private void assertListsAs(String accessKey, Command serve) throws IOException {
    ServeIT.port(serve.start());
    assertThat(listings)
        .singleElement()
        .asString()
        .startsWith("/bucket")
        .contains("=" + accessKey + "/");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "endpoint_url = URL",
        "services = own\n[services own]\ns3 =\n  endpoint_url = URL"
      })
  void anEndpointInAProfileGetsTheBucketInThePathAndNeedsNoRegion(String setting)
      throws IOException {
    write(
        "config",
        "[default]\naws_access_key_id = OWN\naws_secret_access_key = s\n"
            + setting.replace("URL", endpoint()));
    assertListsAs("OWN", serve());
  }

  @Test
  void anSsoSessionIsRenewedAndGivesCredentials() throws Exception {
    write(
        "config",
        """
        [default]
        sso_session = work
        sso_account_id = 111122223333
        sso_role_name = Reader
        [sso-session work]
        sso_region = eu-west-1
        sso_start_url = %s/start
        """
            .formatted(endpoint()));
    write(
        "sso/cache/" + hex("SHA-1", "work") + ".json",
        """
        {"accessToken": "expired", "expiresAt": "2020-01-01T00:00:00Z", "refreshToken": "r",
         "clientId": "c", "clientSecret": "s", "registrationExpiresAt": "2999-01-01T00:00:00Z",
         "region": "eu-west-1", "startUrl": "%s/start"}"""
            .formatted(endpoint()));
    assertListsAs("SSO-renewed", serve().env("AWS_ENDPOINT_URL", endpoint()));
  }

  @Test
  void aConsoleLoginGivesCredentials() throws Exception {
    String session = "arn:aws:iam::111122223333:user/reader";
    write("config", "[default]\nregion = eu-west-1\nlogin_session = " + session + "\n");
    write(
        "login/cache/" + hex("SHA-256", session) + ".json",
        """
        {"accessToken": {"accessKeyId": "LOGIN", "secretAccessKey": "s", "sessionToken": "t",
          "accountId": "111122223333", "expiresAt": "%s"},
         "tokenType": "aws_sigv4", "refreshToken": "r", "clientId": "c", "dpopKey": "k"}"""
            .formatted(Instant.now().plus(Duration.ofHours(1))));
    assertListsAs("LOGIN", serve().env("AWS_ENDPOINT_URL", endpoint()));
  }
}
