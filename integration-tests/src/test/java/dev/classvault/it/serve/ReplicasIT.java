package dev.classvault.it.serve;

import static dev.classvault.it.serve.ServeIT.port;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two servers on one S3 store, behind nginx as deploy/nginx.conf sets it up. */
@EnabledIfSystemProperty(named = "s3.endpoint", matches = ".+")
class ReplicasIT {
  @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
  @TempDir Path folder;

  private final String store = "s3://" + System.getProperty("s3.bucket") + "/" + UUID.randomUUID();

  private Command classvault(String... arguments) throws IOException {
    return Programs.classvault(vault, arguments)
        .env("CLASSVAULT_HOME", folder.resolve("home").toString())
        .env("CLASSVAULT_STORE", store)
        .env("AWS_EC2_METADATA_DISABLED", "true")
        .env("AWS_ENDPOINT_URL_S3", System.getProperty("s3.endpoint"))
        .env("AWS_ACCESS_KEY_ID", System.getProperty("s3.accessKey"))
        .env("AWS_SECRET_ACCESS_KEY", System.getProperty("s3.secretKey"));
  }

  /** Returns its port. */
  private int startNginx(int first, int second) throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String example =
        Files.readString(Path.of("../deploy/nginx.conf"))
            .replace(":8081 ", ":" + first + " ")
            .replace(":8082 ", ":" + second + " ")
            .replace("listen 443", "listen 127.0.0.1:" + port)
            .replace("listen [::]:443", "listen [::1]:" + port)
            .replace("/etc/classvault/", "home/tls/");
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off; master_process off; pid nginx.pid; error_log stderr notice;
        events {}
        http {
          access_log off; client_body_temp_path temp; proxy_temp_path temp;
          fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
          %s
        }
        """
            .formatted(example));
    vault
        .command(Path.of("nginx"))
        .args("-e", "stderr", "-p", folder.toString(), "-c", "nginx.conf")
        .start()
        .awaitOutput("getrlimit");
    return port;
  }

  private Running coldLaunch() throws IOException {
    return vault
        .command(folder.resolve("out/h2"))
        .env("CLASSVAULT_CACHE", vault.newFolder().toString())
        .args("-url", "jdbc:h2:mem:test", "-sql", "select 6 * 7 + 1000")
        .start();
  }

  @Test
  void aRequestOverIpv6PassesOverAServerThatAnswers503AndShutsOutNoOther() throws IOException {
    classvault("init").run().success();
    String empty = vault.newFolder().toString();
    Running broken = classvault("serve", "--plain-http", "--port", "0", "--store", empty).start();
    Running sound = classvault("serve", "--plain-http", "--port", "0").start();
    int port = startNginx(port(broken), port(sound));
    for (int i = 0; i < 4; i++) {
      String status =
          vault
              .command(Path.of("curl"))
              .args("-s", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}")
              .args("--cacert", folder.resolve("home/tls/authority.crt").toString())
              .args("--resolve", "localhost:" + port + ":[::1]")
              .args("-H", "Authorization: Bearer " + "0".repeat(64))
              .args("https://localhost:" + port + "/v1/apps/h2/launch")
              .run()
              .success();
      assertThat(status).as("the sound server's answer").isEqualTo("401");
    }
    assertThat(broken.stop().stderr().lines().filter(line -> line.contains("status=503")))
        .hasSizeGreaterThan(1);
  }

  @Test
  void everyLaunchSucceedsWhileOneOfTwoServersIsKilled() throws IOException {
    String h2 = Programs.fetched("h2").toString();
    classvault("init").run().success();
    classvault("pack", h2, "--app", "h2", "--main", "org.h2.tools.Shell").run().success();
    classvault("launcher", "--app", "h2", "--out", folder.resolve("out").toString())
        .run()
        .success();
    Running doomed = classvault("serve", "--plain-http", "--port", "0").start();
    Running survivor = classvault("serve", "--plain-http", "--port", "0").start();
    String url = "https://localhost:" + startNginx(port(doomed), port(survivor));
    classvault("license", "issue", "--app", "h2", "--to", "Example Ltd", "--server", url)
        .args("--out", folder.resolve("out/h2.license").toString())
        .run()
        .success();

    List<Running> launches = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      launches.add(coldLaunch());
    }
    doomed.awaitOutput("kind=block").process().destroyForcibly();
    assertThat(launches).anyMatch(launch -> launch.process().isAlive());
    launches.add(coldLaunch());
    launches.add(coldLaunch());

    for (Running launch : launches) {
      assertThat(launch.await().success()).contains("1042");
    }
    assertThat(survivor.stderr()).contains("kind=launch status=200");
    classvault("verify").run().success();
  }
}
