package dev.classvault.benchmarks.server;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import dev.classvault.benchmarks.harness.RunningProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** nginx serving static files over TLS, set up for speed. */
record Nginx(RunningProcess process, int port) implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      daemon off;
      user %s;
      worker_processes %d;
      pid nginx.pid;
      error_log stderr notice;
      events { worker_connections 1024; }
      http {
        access_log access.log;
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        uwsgi_temp_path temp;
        scgi_temp_path temp;
        open_file_cache max=1000;
        keepalive_requests 100000000;
        server {
          listen 127.0.0.1:%d ssl reuseport;
          ssl_certificate "%s";
          ssl_certificate_key "%s";
          ssl_protocols TLSv1.3;
          ssl_conf_command Ciphersuites TLS_AES_128_GCM_SHA256;
          root files;
        }
      }
      """;

  /** Serves each response at its path, with the certificate of the classvault server. */
  static Nginx start(BenchmarkContext bench, ServedRelease served, Map<String, byte[]> responses)
      throws IOException, InterruptedException {
    Path folder = bench.folder().resolve("nginx");
    for (Map.Entry<String, byte[]> response : responses.entrySet()) {
      Path file = folder.resolve("files" + URI.create(response.getKey()).getPath());
      Files.createDirectories(file.getParent());
      Files.write(file, response.getValue());
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(
        folder.resolve("nginx.conf"),
        CONFIGURATION.formatted(
            System.getProperty("user.name"),
            Runtime.getRuntime().availableProcessors(),
            port,
            served.tls("server.crt"),
            served.tls("server.key")));
    RunningProcess process =
        bench.command("nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf").start();
    process.await(Pattern.compile("(start worker process \\d)"));
    return new Nginx(process, port);
  }

  @Override
  public void close() {
    process.close();
  }
}
