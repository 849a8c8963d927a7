package dev.classvault.benchmarks.harness;

import dev.classvault.tool.work.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A CLASSVAULT_HOME, operated through the classvault command. */
public record PublisherHome(BenchmarkContext bench, Path home) {
  private static final Pattern LISTENING = Pattern.compile("https://localhost:(\\d+)\\D");

  /** A running {@code classvault serve}. */
  public record Server(RunningProcess process, int port) implements AutoCloseable {
    @Override
    public void close() {
      process.close();
    }
  }

  /** Creates a home with new keys and an empty store, replacing any earlier one with that name. */
  public static PublisherHome create(BenchmarkContext bench, String name)
      throws IOException, InterruptedException {
    PublisherHome publisher = new PublisherHome(bench, bench.folder().resolve(name));
    Directories.deleteTree(publisher.home);
    publisher.classvault().with("init").run();
    return publisher;
  }

  public Path store() {
    return home.resolve("store");
  }

  public BenchmarkCommand classvault(String... jvmOptions) {
    return bench.classvault(jvmOptions).env("CLASSVAULT_HOME", home);
  }

  /** Packs a jar, and returns the elapsed seconds. */
  public double pack(String app, Path jar, String... options)
      throws IOException, InterruptedException {
    return classvault().with("pack", jar, "--app", app, List.of(options)).run().seconds();
  }

  /** Throws if {@code classvault verify} finds a fault. */
  public void verify() throws IOException, InterruptedException {
    classvault().with("verify").run();
  }

  public Server serve(String... jvmOptions) throws IOException, InterruptedException {
    BenchmarkCommand serve = classvault(jvmOptions).with("serve", "--port");
    RunningProcess process = serve.with(0).start();
    int port = Integer.parseInt(process.await(LISTENING));
    serve.with(port).note();
    return new Server(process, port);
  }

  /** Writes a new license for a server on this loopback port, and returns the seconds it took. */
  public double issue(String app, int port, Path file, String... options)
      throws IOException, InterruptedException {
    Files.deleteIfExists(file);
    return classvault()
        .with("license", "issue", "--app", app, "--to", "Example Ltd", "--out", file)
        .with("--server", "https://localhost:" + port, List.of(options))
        .run()
        .seconds();
  }

  /** Puts a launcher and a license, issued with these options, into a new folder of this name. */
  public Customer install(String name, String app, int port, String... options)
      throws IOException, InterruptedException {
    Customer customer = new Customer(bench, app, Folders.empty(bench.folder().resolve(name)));
    classvault().with("launcher", "--app", app, "--out", customer.folder()).run();
    issue(app, port, customer.license(), options);
    return customer;
  }
}
