package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings that the JDK reads once, made by the application's own code. */
class EarlySettingsIT extends Scenario {
  private static final String IPV4 = "System.setProperty(\"java.net.preferIPv4Stack\", \"true\");";
  private static final String FORBID_TLS_12 =
      """
      java.security.Security.setProperty("jdk.tls.disabledAlgorithms", "SSLv3,TLSv1,TLSv1.1,TLSv1.2");
      var engine = javax.net.ssl.SSLContext.getDefault().createSSLEngine();
      System.out.print(java.util.List.of(engine.getEnabledProtocols()));
      System.exit(7);
      """;
  private static final Outcome ONLY_TLS_13 = new Outcome(7, "[TLSv1.3]", "");

  private Path program(String body) throws IOException {
    return program(body, 1);
  }

  private Path program(String body, long seed) throws IOException {
    byte[] data = new byte[500_000];
    new Random(seed).nextBytes(data);
    return new JarBuilder(vault.newFolder())
        .main("acme.Main")
        .sources(
            "package acme; public class Main { public static void main(String[] args) throws Exception { %s } }"
                .formatted(body))
        .file("acme/data", data)
        .jar("a.jar");
  }

  private Customer customerWithFullCache() throws IOException {
    vault.app(APP).pack(program(FORBID_TLS_12));
    Customer customer = customer();
    customer.fetch().run().success();
    return customer;
  }

  @Test
  void tlsSettingHoldsColdWarmWithOneCheckAndOffline() throws IOException {
    Path jar = program(FORBID_TLS_12);
    assertThat(Programs.plain(vault, jar).run()).isEqualTo(ONLY_TLS_13);
    PackedApp app = vault.pack(jar);
    assertThat(app.warnings()).singleElement().asString().contains("acme.Main", "second JVM");

    assertThat(app.script().run()).as("cold").isEqualTo(ONLY_TLS_13);
    vault.clearRequests();
    assertThat(app.script().run()).as("warm").isEqualTo(ONLY_TLS_13);
    assertThat(vault.requests()).hasSize(1);
    vault.stopServer();
    assertThat(app.script().run()).as("offline").isEqualTo(ONLY_TLS_13);
  }

  @Test
  @Tag("matrix")
  void tlsSettingHoldsWithTrainingJvmOptionsAndTheBareJar() throws IOException {
    PackedApp app =
        vault
            .app(APP)
            .jvmOptions("-Dcolour=red")
            .train(Duration.ofMinutes(1))
            .pack(
                program(
                    "System.out.print(System.getProperty(\"colour\"));"
                        + FORBID_TLS_12.replace("System.exit(7);", "")));

    for (Command launch : List.of(app.script(), app.bareJar(), app.withColdCache().bareJar())) {
      assertThat(launch.run()).isEqualTo(new Outcome(0, "red[TLSv1.3]", ""));
    }
  }

  @Test
  @Tag("matrix")
  void readOnlyCacheKeepsTheSettingButNeitherHidesAnUpdateNorARevocation() throws IOException {
    Customer customer = customerWithFullCache();
    String[] readOnly = readOnly(customer.cache());
    assertThat(customer.script(readOnly).run()).isEqualTo(ONLY_TLS_13);

    vault.app(APP).pack(program("System.out.print(2);" + FORBID_TLS_12));
    Outcome updated = customer.script(readOnly).run();
    assertThat(updated.stdout()).startsWith("2");
    assertThat(updated.stderr()).contains("may ignore the application's own settings");

    vault.publisher().revoke(customer.id());
    assertStopped(customer.script(readOnly).run(), 77, "revoked");
  }

  @Test
  @Tag("matrix")
  void updateThatTheDiskCannotKeepStillRuns() throws IOException {
    Customer customer = customerWithFullCache();
    vault.app(APP).pack(program("System.out.print(2);" + FORBID_TLS_12, 2));

    // The state fits into such a file, and no block does.
    Outcome updated = customer.script("sh", "-c", "ulimit -f 16; exec \"$0\"").run();
    assertThat(updated.stdout()).startsWith("2");
    assertThat(updated.stderr()).contains("may ignore the application's own settings");
  }

  @Test
  @Tag("matrix")
  void hostsFileHoldsWithARecheckTimeAndAnAgentRunsOnlyOnce() throws IOException {
    Path hosts = Files.writeString(vault.newFolder().resolve("hosts"), "127.0.0.9 localhost\n");
    Path jar =
        program(
            """
            System.setProperty("jdk.net.hosts.file", args[0]);
            System.out.print(java.net.InetAddress.getByName("localhost"));
            """);
    PackedApp app =
        vault
            .app(APP)
            .allowAgents()
            .license(terms -> terms.withGrace(Duration.ofDays(1), Duration.ofHours(1)))
            .pack(jar);
    for (int i = 0; i < 2; i++) {
      assertThat(app.script().args(hosts.toString()).run())
          .isEqualTo(new Outcome(0, "localhost/127.0.0.9", ""));
    }

    Path agent =
        new JarBuilder(vault.newFolder())
            .manifest("Premain-Class: Agent")
            .sources(
                "public class Agent { public static void premain(String o) { System.out.print(\"agent;\"); } }")
            .jar("agent.jar");
    Command checked = vault.app("other").allowAgents().pack(jar).script().args(hosts.toString());
    checked.run().success();
    Outcome outcome = checked.jvmOptions("-javaagent:" + agent).run();
    assertThat(outcome.success()).containsOnlyOnce("agent;");
    assertThat(outcome.stderr()).contains("use no agent");
  }

  @Test
  void ipv4SettingAtTheStartOfMainBecomesAJvmOption() throws IOException {
    Path jar =
        program(
            IPV4
                + "System.out.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());"
                + "java.nio.channels.DatagramChannel.open(java.net.StandardProtocolFamily.INET6);");
    assertThat(Programs.plain(vault, jar).run().stderr()).contains("IPv6 not available");
    PackedApp app = vault.pack(jar);

    assertThat(app.warnings()).isEmpty();
    Outcome outcome = app.script().run();
    assertThat(outcome.stdout()).contains("-Djava.net.preferIPv4Stack=true");
    assertThat(outcome.stderr()).contains("IPv6 not available");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if (args.length > 0) " + IPV4,
        IPV4 + "if (args.length > 0) System.setProperty(\"java.net.preferIPv4Stack\", \"false\");",
        "try { Thread.sleep(0); return; } catch (Exception e) { " + IPV4 + " }",
        "String no = \"true\"; System.setProperty(\"java.net.preferIPv4Stack\", args[0]);"
      })
  void uncertainIpv4SettingGetsAWarningUnlessItIsGiven(String body) throws IOException {
    Path jar = program(body);

    assertThat(vault.pack(jar).warnings())
        .singleElement()
        .asString()
        .contains("--jvm-option=-Djava.net.preferIPv4Stack=");
    assertThat(vault.app(APP).jvmOptions("-Djava.net.preferIPv4Stack=true").pack(jar).warnings())
        .isEmpty();
  }

  @Test
  void settingThatJavaReadsAgainNeedsNoSecondJvm() throws IOException {
    Path jar = program("System.setProperty(\"javax.net.ssl.trustStore\", \"a.p12\");");

    assertThat(vault.pack(jar).warnings()).isEmpty();
  }
}
