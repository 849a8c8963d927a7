package dev.classvault.junit;

import dev.classvault.server.monitor.AccessRecord;
import dev.classvault.tool.Publisher;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A throw-away publisher with its own keys, store and server on a free loopback port.
 *
 * <pre>{@code
 * @RegisterExtension final ClassvaultExtension vault = new ClassvaultExtension();
 *
 * @Test
 * void runsProtected() throws IOException {
 *   Outcome outcome = vault.pack(Path.of("target/app.jar")).script().args("--version").run();
 *   assertEquals(0, outcome.exitCode());
 * }
 * }</pre>
 *
 * <p>In an instance field it lasts for one test, and in a static field for the class, whose tests
 * must then run one at a time. Processes and loaders end with the test that started them, or with
 * the class if {@code @BeforeAll} did.
 */
public final class ClassvaultExtension
    implements BeforeAllCallback, AfterAllCallback, BeforeEachCallback, AfterEachCallback {
  /**
   * A stack of scopes, for the class and the current test. Each lists its resources, newest first.
   * Guarded by this.
   */
  private final Deque<Deque<Closeable>> scopes = new ArrayDeque<>();

  private @Nullable TestPublisher testPublisher;

  @Override
  public synchronized void beforeAll(ExtensionContext context) {
    scopes.push(new ArrayDeque<>());
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    beforeAll(context);
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    afterAll(context);
  }

  @Override
  public synchronized void afterAll(ExtensionContext context) throws IOException {
    Deque<Closeable> scope = scopes.poll();
    TestPublisher toClose = scopes.isEmpty() ? testPublisher : null;
    testPublisher = scopes.isEmpty() ? null : testPublisher;
    try (toClose) {
      if (scope != null) {
        closeAll(scope);
      }
    }
  }

  /** Closes all resources even if one fails, so that no process outlives its folder. */
  private static void closeAll(Deque<Closeable> scope) throws IOException {
    if (!scope.isEmpty()) {
      Closeable rest = () -> closeAll(scope);
      try (rest) {
        scope.pop().close();
      }
    }
  }

  /** Packs these jars and folders as the app {@code app}, with everything protected. */
  public PackedApp pack(Path... inputs) throws IOException {
    return app("app").pack(inputs);
  }

  /**
   * Returns a builder for a pack with options. Packing the same name again publishes a new release.
   */
  public Packing app(String name) {
    return new Packing(this, name);
  }

  /** The {@code java} command with these arguments, for running something unprotected. */
  public Command java(String... arguments) {
    return new Command(this, Command::javaProgram).args(arguments);
  }

  /**
   * A command for any other program, such as a bundle's start script. JVM options go into
   * JAVA_OPTS.
   */
  public Command command(Path program) {
    return new Command(this, command -> command.scriptProgram(program));
  }

  /** The publisher, for managing licenses, releases and bundles. */
  public Publisher publisher() throws IOException {
    return testPublisher().publisher();
  }

  /** The folder with keys/, tls/ and store/, suitable as CLASSVAULT_HOME. */
  public Path home() throws IOException {
    return publisher().settings().home();
  }

  public Path store() throws IOException {
    return Path.of(publisher().settings().store());
  }

  /** A new, empty folder, which is deleted together with the publisher. */
  public Path newFolder() throws IOException {
    return testPublisher().newFolder();
  }

  public String serverUrl() throws IOException {
    return testPublisher().url();
  }

  /** The requests that the server has answered so far, oldest first. */
  public List<AccessRecord> requests() throws IOException {
    return List.copyOf(testPublisher().requests());
  }

  public void clearRequests() throws IOException {
    testPublisher().requests().clear();
  }

  /** Stops the server, to simulate an outage. */
  public void stopServer() throws IOException {
    testPublisher().stop();
  }

  /** Starts the server again on the same port. */
  public void restartServer() throws IOException {
    testPublisher().restart();
  }

  synchronized <T extends Closeable> T closeLater(T resource) {
    scopes.element().push(resource);
    return resource;
  }

  synchronized TestPublisher testPublisher() throws IOException {
    if (scopes.isEmpty()) {
      throw new IllegalStateException(
          "Mark the field @RegisterExtension, and make it static to use it in @BeforeAll.");
    }
    if (testPublisher == null) {
      testPublisher = new TestPublisher();
    }
    return testPublisher;
  }
}
