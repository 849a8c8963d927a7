package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Settings that the JDK reads once, made by the application's code after the license check. */
class ReadOnceSettingsIT extends Scenario {
  /** No scan could find these: a library makes them, under names that it computes. */
  private static final String LIBRARY =
      """
      package lib;
      public class Settings implements System.Logger {
        public static void make(String hosts) {
          System.setProperty("java.net.".concat("preferIPv4Stack"), "true");
          java.security.Security.setProperty("jdk.tls.".concat("disabledAlgorithms"), "SSLv3,TLSv1,TLSv1.1,TLSv1.2");
          System.setProperty("jdk.net.".concat("hosts.file"), hosts);
          System.setProperty("java.util.concurrent.ForkJoinPool.".concat("common.parallelism"), "7");
        }
        public static class Finder extends System.LoggerFinder {
          public System.Logger getLogger(String name, Module module) { return new Settings(); }
        }
        public String getName() { return "own logger"; }
        public boolean isLoggable(Level level) { return false; }
        public void log(Level level, java.util.ResourceBundle bundle, String text, Throwable thrown) {}
        public void log(Level level, java.util.ResourceBundle bundle, String text, Object... values) {}
      }
      """;

  private static final String MAIN =
      """
      Thread.sleep(300);
      lib.Settings.make(args[0]);
      var engine = javax.net.ssl.SSLContext.getDefault().createSSLEngine();
      System.out.println(java.util.List.of(engine.getEnabledProtocols()));
      System.out.println(java.net.InetAddress.getByName("localhost"));
      System.out.println(java.util.concurrent.ForkJoinPool.getCommonPoolParallelism());
      System.out.println(System.getLogger("a").getName());
      try {
        java.nio.channels.DatagramChannel.open(java.net.StandardProtocolFamily.INET6);
      } catch (UnsupportedOperationException e) {
        System.out.println(e.getMessage());
      }
      """;

  @Test
  void settingsOfALibraryHoldColdWarmOfflineAndFromAReadOnlyCache() throws IOException {
    String hosts =
        Files.writeString(vault.newFolder().resolve("hosts"), "127.0.0.9 localhost\n").toString();
    Path jar =
        program(MAIN, LIBRARY)
            .file("META-INF/services/java.lang.System$LoggerFinder", "lib.Settings$Finder")
            .jar("a.jar");
    Outcome plain = Programs.plain(vault, jar).args(hosts).run();
    assertThat(plain.success())
        .isEqualTo("[TLSv1.3]\nlocalhost/127.0.0.9\n7\nown logger\nIPv6 not available\n");

    assertThat(vault.app(APP).pack(jar).warnings()).isEmpty();
    Customer customer = customer();
    assertThat(customer.script().args(hosts).run()).as("cold").isEqualTo(plain);
    customer.fetch().run().success();
    vault.restartServer();
    vault.clearRequests();
    assertThat(customer.script().args(hosts).run()).as("warm").isEqualTo(plain);
    assertThat(customer.script(readOnly(customer.cache())).args(hosts).run())
        .as("read-only")
        .isEqualTo(plain);
    vault.stopServer();
    assertThat(vault.requests()).as("one check for each launch").hasSize(2);
    assertThat(customer.script().args(hosts).run()).as("offline").isEqualTo(plain);
  }

  @Test
  void helperStartsOnlyForARequest() throws IOException {
    String children = "System.out.print(ProcessHandle.current().children().count());";
    vault.app(APP).pack(program(children).jar("a.jar"));
    Customer customer =
        customer(terms(vault.serverUrl()).withGrace(Duration.ofDays(1), Duration.ofHours(1)));
    Path log = vault.newFolder().resolve("classes.log");
    Command launch = customer.script().jvmOptions("-Xlog:class+load:file=" + log);

    launch.run().success();
    assertThat(Files.readString(log))
        .contains("HelperTransport$Helper")
        .doesNotContain("java.net.InetAddress ", "sun.security.ssl.SSLContextImpl");
    customer.fetch().run().success();
    assertThat(launch.run().success()).isEqualTo("0");
    assertThat(Files.readString(log)).doesNotContain("HelperTransport$Helper");
  }

  @Test
  void killedHelperIsReplacedForTheNextClass() throws Exception {
    StoredRelease release = publish(1);
    Path late = release.blockOf(Sample.LATE);
    Front front = front();
    front.inject(Fault.SILENT.when(exchange -> exchange.wants(late)));
    Running running =
        customer(terms(front.url())).script().args("wait").start().awaitOutput(Sample.output(1));

    List<ProcessHandle> helpers = running.process().children().toList();
    assertThat(helpers).hasSize(1);
    front.inject(Fault.NONE);
    helpers.get(0).destroyForcibly();

    running.send(Sample.LATE + "\n").awaitOutput(Sample.MARKER);
    assertThat(running.stderr()).isEmpty();
  }
}
