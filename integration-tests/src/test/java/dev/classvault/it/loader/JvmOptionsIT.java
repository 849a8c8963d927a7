package dev.classvault.it.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The options that a release brings, and those that a launcher refuses. */
class JvmOptionsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir static Path scratch;

  private static final String SECRET = "OPTIONS-SECRET-51c2";

  private static PackedApp app;
  private static Path agent;

  private static JarBuilder program() throws IOException {
    return new JarBuilder(scratch)
        .main("o.Main")
        .sources(
            """
        package o;
        import com.sun.management.HotSpotDiagnosticMXBean;
        import java.lang.management.ManagementFactory;
        public class Main {
          static final String KEPT = "%s";
          public static void agentmain(String options, java.lang.instrument.Instrumentation given) {
            System.setProperty("agent", "own " + given.isModifiableClass(Main.class));
          }
          public static void main(String[] args) {
            for (String name : args) {
              System.out.print(name.equals("opens") ? Object.class.getModule().isOpen("java.io", Main.class.getModule())
                  : Character.isLowerCase(name.charAt(0)) ? System.getProperty(name)
                  : ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(name).getValue());
              System.out.print(";");
            }
          }
        }
        """
                .formatted(SECRET));
  }

  @BeforeAll
  static void pack() throws IOException {
    app = VAULT.pack(program().jar("options.jar"));
    agent =
        new JarBuilder(scratch)
            .manifest("Premain-Class: g.Agent")
            .sources(
                "package g; public class Agent { public static void premain(String o) { System.setProperty(\"agent\", \"ran\"); } }")
            .jar("agent.jar");
  }

  @Test
  void laterReleaseBringsItsOptionsAndTheUserCanOverrideThem() throws IOException {
    PackedApp first = VAULT.app("later").jvmOptions("-Dold=1").pack(program().jar("first.jar"));
    assertThat(first.script().args("old", "opens").run().success()).isEqualTo("1;false;");
    PackedApp second =
        VAULT
            .app("later")
            .jvmOptions("-Xmx64m", "-Dtitle=two words")
            .pack(program().manifest("Add-Opens: java.base/java.io").jar("second.jar"));
    assertThat(second.script().args("old", "opens", "title", "MaxHeapSize").run().success())
        .isEqualTo("null;true;two words;67108864;");
    assertThat(second.script().jvmOptions("-Xmx128m").args("title", "MaxHeapSize").run().success())
        .isEqualTo("two words;134217728;");
  }

  @Test
  void optionThatStopsTheJvmDoesNotBlockTheNextRelease() throws IOException {
    Path jar = program().jar("typo.jar");
    assertThat(
            VAULT
                .app("typo")
                .uncheckedJvmOptions("-XX:+NoSuchOption")
                .pack(jar)
                .script()
                .run()
                .stderr())
        .contains("NoSuchOption");
    assertThat(VAULT.app("typo").pack(jar).script().args("opens").run().success())
        .isEqualTo("false;");
  }

  @Test
  void classDumpIsRefusedAndHoldsNoProtectedClass() throws IOException {
    app.script().run().success();
    Path archive = scratch.resolve("dump.jsa");
    Outcome refused =
        app.script().env("JAVA_TOOL_OPTIONS", "-XX:ArchiveClassesAtExit=" + archive).run();
    assertThat(refused.exitCode()).isEqualTo(78);
    assertThat(refused.stderr())
        .contains("-XX:ArchiveClassesAtExit would write protected classes to disk");
    assertThat(Files.exists(archive) ? Files.readString(archive, ISO_8859_1) : "")
        .doesNotContain(SECRET);
  }

  @Test
  void attachAndHeapDumpsAreOff() throws IOException {
    Outcome outcome =
        app.bareJar()
            .jvmOptions("-XX:+HeapDumpOnOutOfMemoryError")
            .args("DisableAttachMechanism", "HeapDumpOnOutOfMemoryError")
            .run();
    assertThat(outcome.success()).isEqualTo("true;false;");
    assertThat(outcome.stderr()).contains("a heap dump would hold protected classes");
  }

  @Test
  void publishersHeapDumpOptionIsOffToo() throws IOException {
    PackedApp packed =
        VAULT
            .app("dumps")
            .jvmOptions("-XX:+HeapDumpOnOutOfMemoryError")
            .pack(program().jar("dumps.jar"));
    assertThat(packed.script().args("HeapDumpOnOutOfMemoryError").run().success())
        .isEqualTo("false;");
  }

  @Test
  void releaseThatOpensAPortCanBeUpdated() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String debugger =
        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:" + port;
    Path jar = program().jar("port.jar");
    VAULT
        .app("port")
        .allowAgents()
        .jvmOptions(debugger, "-Dv=1")
        .pack(jar)
        .script()
        .run()
        .success();
    PackedApp next = VAULT.app("port").allowAgents().jvmOptions(debugger, "-Dv=2").pack(jar);
    assertThat(next.script().args("v").run()).isEqualTo(new Outcome(0, "2;", ""));
  }

  @Test
  void agentsAndDebuggersRunOnlyIfTheReleaseAllowsThem() throws IOException {
    String debugger =
        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";
    for (String option :
        List.of("-javaagent:" + agent + "=password", debugger, "-XX:-DisableAttachMechanism")) {
      Outcome refused = app.bareJar().jvmOptions(option).run();
      assertThat(refused.exitCode()).isEqualTo(78);
      assertThat(refused.stderr()).contains("--allow-agents").doesNotContain("password");
    }
    PackedApp open = VAULT.app("open").allowAgents().pack(program().jar("open.jar"));
    Outcome next =
        open.script()
            .jvmOptions(debugger, "-javaagent:" + agent)
            .args("agent", "DisableAttachMechanism")
            .run();
    assertThat(next).isEqualTo(new Outcome(0, "ran;false;", ""));
  }

  @Test
  void launcherAgentClassGetsItsInstrumentation() throws IOException {
    PackedApp packed =
        VAULT.app("agent").pack(program().manifest("Launcher-Agent-Class: o.Main").jar("own.jar"));
    assertThat(packed.script().args("agent").run().success()).isEqualTo("own true;");
  }

  @Test
  void javaTooOldForTheApplicationIsNamed() throws IOException {
    byte[] main = Files.readAllBytes(program().folder("future").resolve("o/Main.class"));
    main[7] = 44 + 60;
    Outcome outcome =
        VAULT
            .app("future")
            .pack(
                new JarBuilder(scratch).main("o.Main").file("o/Main.class", main).jar("future.jar"))
            .script()
            .run();
    assertThat(outcome.exitCode()).isEqualTo(78);
    assertThat(outcome.stderr()).contains("needs Java 60 or later");
  }
}
