package dev.classvault.it.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A protected process behaves as under {@code java -jar}, by start script and bare jar alike. */
class ProcessIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir static Path scratch;

  private static Path jar;
  private static PackedApp app;

  /** The ways to start a launcher. */
  enum Way {
    SCRIPT,
    BARE_JAR;

    Command of(PackedApp packed) {
      return this == SCRIPT ? packed.script() : packed.bareJar();
    }
  }

  @BeforeAll
  static void pack() throws IOException {
    jar =
        new JarBuilder(scratch)
            .main("p.Main")
            .manifest(
                "Add-Opens: java.base/java.util absent.module/a.b",
                "Add-Exports: java.base/sun.net.util",
                "Enable-Native-Access: ALL-UNNAMED")
            .sources(
                """
                package p;
                import java.util.*;
                import java.util.concurrent.*;
                import java.util.logging.*;
                public class Main {
                  public static class Logs extends LogManager {}
                  public static class Loud extends ConsoleHandler {}
                  public static class Service implements Runnable { public void run() {} }
                  static class Late {}
                  static void say(String name, Object value) { System.out.println(name + "=" + value); }
                  public static void main(String[] args) throws Exception {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> say("hook", Late.class.getName())));
                    if (args[0].equals("throw")) throw new IllegalStateException("thrown", new Error("cause"));
                    if (args[0].equals("wait")) { say("pid", ProcessHandle.current().pid()); Thread.sleep(600_000); }
                    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
                    ClassLoader own = Main.class.getClassLoader();
                    Module base = Object.class.getModule();
                    say("arguments", List.of(args));
                    say("stdin", new String(System.in.readAllBytes()));
                    say("thread", Thread.currentThread().getName() + Thread.activeCount() + (Thread.currentThread().getContextClassLoader() == own));
                    say("option", System.getProperty("option") + System.getProperty("from.environment"));
                    say("modules", List.of(base.isOpen("java.util", own.getUnnamedModule()), base.isExported("sun.net.util", own.getUnnamedModule()), base.isOpen("java.lang", own.getUnnamedModule())));
                    CompletableFuture<Long> found = new CompletableFuture<>();
                    ForkJoinPool.commonPool().execute(() -> found.complete(ServiceLoader.load(Runnable.class).stream().count()));
                    say("pool", found.get() + " of " + ForkJoinPool.getCommonPoolParallelism());
                    say("system", ClassLoader.getSystemClassLoader().loadClass("p.Main") == Main.class);
                    say("manifests", Collections.list(ClassLoader.getSystemResources("META-INF/MANIFEST.MF")).size());
                    say("main", new java.util.jar.Manifest(own.getResourceAsStream("META-INF/MANIFEST.MF")).getMainAttributes().getValue("Main-Class"));
                    say("root", own.getResource(""));
                    say("logging", LogManager.getLogManager().getClass().getName() + Logger.getLogger("").getHandlers()[0].getClass().getName());
                    say("files", java.nio.file.spi.FileSystemProvider.installedProviders().stream().anyMatch(p -> p.getScheme().equals("own")));
                    say("properties", System.getProperties().keySet().stream().filter(k -> k.toString().startsWith("classvault")).toList());
                    System.exit(7);
                  }
                }
                """,
                """
                package p;
                import java.net.URI;
                import java.nio.file.*;
                import java.nio.file.attribute.*;
                import java.util.*;
                public class Files extends java.nio.file.spi.FileSystemProvider {
                  public String getScheme() { return "own"; }
                  public FileSystem newFileSystem(URI u, Map<String, ?> e) { return null; }
                  public FileSystem getFileSystem(URI u) { return null; }
                  public Path getPath(URI u) { return null; }
                  public java.nio.channels.SeekableByteChannel newByteChannel(Path p, Set<? extends OpenOption> o, FileAttribute<?>... a) { return null; }
                  public DirectoryStream<Path> newDirectoryStream(Path p, DirectoryStream.Filter<? super Path> f) { return null; }
                  public void createDirectory(Path p, FileAttribute<?>... a) {}
                  public void delete(Path p) {}
                  public void copy(Path s, Path t, CopyOption... o) {}
                  public void move(Path s, Path t, CopyOption... o) {}
                  public boolean isSameFile(Path a, Path b) { return false; }
                  public boolean isHidden(Path p) { return false; }
                  public FileStore getFileStore(Path p) { return null; }
                  public void checkAccess(Path p, AccessMode... m) {}
                  public <V extends FileAttributeView> V getFileAttributeView(Path p, Class<V> t, LinkOption... o) { return null; }
                  public <A extends BasicFileAttributes> A readAttributes(Path p, Class<A> t, LinkOption... o) { return null; }
                  public Map<String, Object> readAttributes(Path p, String a, LinkOption... o) { return null; }
                  public void setAttribute(Path p, String a, Object v, LinkOption... o) {}
                }
                """)
            .file("META-INF/services/java.lang.Runnable", "p.Main$Service")
            .file("META-INF/services/java.nio.file.spi.FileSystemProvider", "p.Files")
            .jar("process.jar");
    app = VAULT.pack(jar);
  }

  private static Outcome report(Command command) throws IOException {
    Path config = Files.writeString(scratch.resolve("logging.properties"), "handlers=p.Main$Loud");
    return command
        .args("--help", "two words", "", "@file", "*")
        .stdin("typed")
        .env("JAVA_TOOL_OPTIONS", "-Dfrom.environment='a b'")
        .jvmOptions(
            "-Doption=*\"\\",
            "-Djava.util.logging.manager=p.Main$Logs",
            "-Djava.util.logging.config.file=" + config)
        .run();
  }

  @ParameterizedTest
  @EnumSource
  void launchColdAndWarmObservesWhatThePlainJarDoes(Way way) throws IOException {
    Outcome plain = report(Programs.plain(VAULT, jar));
    assertThat(plain.stdout())
        .contains(
            "pool=1 of 7",
            "logging=p.Main$Logsp.Main$Loud",
            "modules=[true, true, false]",
            "files=true",
            "hook=");
    PackedApp fresh = app.withColdCache();
    for (int launch = 0; launch < 2; launch++) {
      Outcome vaulted = report(way.of(fresh));
      assertThat(vaulted.stdout()).isEqualTo(plain.stdout());
      assertThat(vaulted.stderr().lines().distinct())
          .containsExactlyElementsOf(plain.stderr().lines().toList());
      assertThat(vaulted.exitCode()).isEqualTo(7);
    }
  }

  @Test
  void exceptionFromMainEndsAsWithThePlainJar() throws IOException {
    assertThat(app.script().args("throw").run())
        .isEqualTo(Programs.plain(VAULT, jar).args("throw").run());
  }

  @ParameterizedTest
  @CsvSource({
    "SCRIPT, TERM, 143",
    "BARE_JAR, TERM, 143",
    "BARE_JAR, HUP, 129",
    "BARE_JAR, INT, 130"
  })
  void signalRunsTheHooksAndGivesItsExitCode(Way way, String signal, int exitCode)
      throws Exception {
    // A shell that starts the build in the background has it ignore INT, and nohup HUP.
    Path status = Path.of("/proc/self/status");
    assumeTrue(
        Files.exists(status)
            && Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("SigIgn"))
                .allMatch(
                    line ->
                        (Long.parseLong(line.substring(line.length() - 4), 16)
                                & 1L << (exitCode - 129))
                            == 0));
    ProcessBuilder builder = way.of(app).args("wait").processBuilder();
    builder.command().add(0, "setsid");
    Process process = builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
    try (BufferedReader out = process.inputReader(UTF_8)) {
      assertThat(out.readLine()).startsWith("pid=");
      new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " " + process.pid())
          .start()
          .waitFor();
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
      assertThat(out.readLine()).isEqualTo("hook=p.Main$Late");
      assertThat(process.exitValue()).isEqualTo(exitCode);
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void killOfTheFirstJvmLeavesNoOrphan() throws Exception {
    try (Running running = app.withColdCache().bareJar().args("wait").start().awaitOutput("pid=")) {
      List<ProcessHandle> descendants = running.process().descendants().toList();
      assertThat(descendants).isNotEmpty();
      running.process().toHandle().destroyForcibly();
      for (ProcessHandle descendant : descendants) {
        // A process that has ended but is not yet reaped has no command.
        for (int i = 0; i < 600 && descendant.info().command().isPresent(); i++) {
          Thread.sleep(100);
        }
        assertThat(descendant.info().command()).isEmpty();
      }
    }
  }

  @Test
  void warmStartScriptIsTheApplicationsOwnProcessThroughALink() throws IOException {
    app.script().args("throw").run();
    Path link =
        Files.createSymbolicLink(
            Files.createDirectories(scratch.resolve("a b")).resolve("link"),
            app.launcher().script());
    try (Running running =
        VAULT
            .command(link)
            .env("CLASSVAULT_CACHE", app.cache().toString())
            .args("wait")
            .start()
            .awaitOutput("\n")) {
      assertThat(running.stdout()).isEqualTo("pid=" + running.process().pid() + "\n");
    }
  }

  @Test
  void mainWithAnAbsentTypeInAPrivateMethodReadsAnInheritedDescriptor() throws IOException {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")));
    Path optional =
        new JarBuilder(scratch).sources("package absent; public class Gui {}").jar("absent.jar");
    Path reader =
        new JarBuilder(scratch)
            .against(optional)
            .main("f.Main")
            .sources(
                """
        package f;
        public class Main {
          private static void show(absent.Gui gui) {}
          public static void main(String[] args) throws Exception { new java.io.FileInputStream(args[0]).transferTo(System.out); }
        }
        """)
            .jar("reader.jar");
    ProcessBuilder builder =
        VAULT.app("reader").pack(reader).bareJar().args("/dev/fd/5").processBuilder();
    builder
        .command()
        .addAll(0, List.of("/bin/sh", "-c", "echo piped | \"$@\" 5<&0 </dev/null", "sh"));
    assertThat(builder.redirectOutput(ProcessBuilder.Redirect.PIPE).start().getInputStream())
        .hasContent("piped");
  }

  /** On Java 17 there are none, and the program uses a thousand platform threads. */
  @Test
  void loadingFromAThousandVirtualThreadsOnOneCarrierSucceeds() throws IOException {
    String[] classes = Hierarchy.sources(200, 9000);
    Path threads =
        new JarBuilder(scratch)
            .main("v.Main")
            .sources(classes)
            .sources(
                """
        package v;
        import java.util.*;
        import java.util.concurrent.*;
        public class Main {
          public static void main(String[] args) throws Exception {
            ExecutorService pool = Runtime.version().feature() < 21 ? Executors.newCachedThreadPool()
                : (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            List<Callable<Object>> tasks = new ArrayList<>();
            for (int i = 0; i < 1000; i++) {
              String name = "many.C" + (199 - i % 200);
              tasks.add(() -> { Thread.currentThread().interrupt(); return List.of(Class.forName(name), Thread.interrupted()); });
            }
            Set<Object> seen = new HashSet<>();
            for (Future<Object> result : pool.invokeAll(tasks)) seen.add(result.get());
            pool.shutdown();
            System.out.print(seen.size() + " " + seen.toString().contains("false"));
          }
        }
        """)
            .jar("threads.jar");
    PackedApp packed = VAULT.app("threads").pack(threads);
    for (int launch = 0; launch < 2; launch++) {
      assertThat(
              packed
                  .script()
                  .jvmOptions(
                      "-Djdk.virtualThreadScheduler.parallelism=1",
                      "-Djdk.virtualThreadScheduler.maxPoolSize=1")
                  .run()
                  .success())
          .isEqualTo("200 false");
    }
  }
}
