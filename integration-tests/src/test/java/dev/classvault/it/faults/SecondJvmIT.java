package dev.classvault.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import dev.classvault.junit.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Launches whose first JVM lacks the release's options. */
@EnabledOnOs(OS.LINUX)
class SecondJvmIT extends Scenario {
  private static final String REPORT =
      """
      var flags = java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class);
      System.out.print(System.getProperty("colour") + " " + flags.getVMOption("DisableAttachMechanism").getValue() + " ");
      System.out.print(Object.class.getModule().isOpen("java.io", Main.class.getModule()) + " ");
      System.out.print(ClassLoader.getSystemClassLoader() == Main.class.getClassLoader());
      """;
  private static final String WAIT =
      "System.out.println(\"pid \" + ProcessHandle.current().pid()); System.in.read();";

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  private Path reporter() throws IOException {
    return program(REPORT).manifest("Add-Opens: java.base/java.io").jar("a.jar");
  }

  private String agentWithPort() throws IOException {
    Path agent =
        new JarBuilder(vault.newFolder())
            .manifest("Premain-Class: Agent")
            .sources(
                """
        public class Agent {
          static Object socket;
          public static void premain(String port) throws Exception {
            socket = new java.net.ServerSocket(Integer.parseInt(port), 1, java.net.InetAddress.getLoopbackAddress());
            System.out.print("agent ");
          }
        }
        """)
            .jar("agent.jar");
    return "-javaagent:" + agent + "=" + freePort();
  }

  @Test
  void agentWithAPortStartsOnceAndHasEachReleasesOptionsUnderTheScript() throws IOException {
    String agent = agentWithPort();
    for (String colour : List.of("red", "blue")) {
      PackedApp app =
          vault.app(APP).allowAgents().jvmOptions("-Dcolour=" + colour, "-Xmx99m").pack(reporter());
      assertThat(app.script().jvmOptions(agent).run())
          .isEqualTo(new Outcome(0, "agent " + colour + " false true true", ""));
      assertThat(app.withColdCache().script().env("JAVA_TOOL_OPTIONS", agent).run().success())
          .isEqualTo("agent " + colour + " false true true");
    }
  }

  @Test
  void bareJarWithAPortTakesOnTheOptionsOrNamesThoseThatItCannot() throws IOException {
    String agent = agentWithPort();
    String debugger =
        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:"
            + freePort();
    PackedApp app = vault.app(APP).allowAgents().jvmOptions("-Dcolour=red").pack(reporter());
    assertThat(app.bareJar().jvmOptions(agent, debugger).run())
        .isEqualTo(new Outcome(0, "agent red false true true", ""));

    app = vault.app(APP).allowAgents().jvmOptions("-Dcolour=red", "-Xmx99m").pack(reporter());
    Outcome refused = app.bareJar().jvmOptions(agent).run();
    assertThat(refused.exitCode()).isEqualTo(78);
    assertThat(refused.stderr())
        .contains("start script", "these options too: -Xmx99m.")
        .hasLineCount(2);
    assertThat(app.bareJar().jvmOptions(agent, "-Xmx80m").run().success())
        .isEqualTo("agent red false true true");
  }

  @Test
  void jmxPortPassesToTheJvmThatHasTheOptionsAndTheAttachGuard() throws IOException {
    PackedApp app = vault.app(APP).jvmOptions("-Dcolour=red").pack(reporter());
    String[] jmx =
        Stream.of("port=" + freePort(), "host=127.0.0.1", "authenticate=false", "ssl=false")
            .map(setting -> "-Dcom.sun.management.jmxremote." + setting)
            .toArray(String[]::new);

    for (Command command : List.of(app.script(), app.bareJar(), app.withColdCache().bareJar())) {
      assertThat(command.jvmOptions(jmx).run()).isEqualTo(new Outcome(0, "red true true true", ""));
    }
  }

  @Test
  void jcmdReachesTheApplicationByTheServicesIdAtItsFirstLaunch() throws IOException {
    Running service =
        vault
            .app(APP)
            .allowAgents()
            .pack(program(WAIT).jar("a.jar"))
            .script()
            .start()
            .awaitOutput("\n");
    Path jcmd = Command.defaultJavaHome().resolve("bin/jcmd");

    assertThat(
            vault
                .command(jcmd)
                .args(Long.toString(service.process().pid()), "Thread.print")
                .run()
                .success())
        .contains("acme.Main.main");
    service.send("\n").await().success();
  }

  @Test
  void updateWithOtherOptionsNeverStacksThreeJvms() throws IOException {
    Path jar = program(WAIT).jar("a.jar");
    for (String option : List.of("-Dv=1", "-Dv=2")) {
      Running running =
          vault.app(APP).jvmOptions(option).pack(jar).bareJar().start().awaitOutput("\n");
      long pid = Long.parseLong(running.stdout().strip().substring("pid ".length()));

      assertThat(ProcessHandle.of(pid).flatMap(ProcessHandle::parent))
          .contains(running.process().toHandle());
      running.send("\n").await().success();
    }
  }

  @ParameterizedTest
  @CsvSource({"C.UTF-8, ISO-8859-1", "C.UTF-8, US-ASCII", "C, UTF-8"})
  void argumentsAndOptionsArriveAsUnderThePlainJar(String locale, String encoding)
      throws IOException {
    Path jar =
        program(
                "System.out.print((args[0] + System.getProperty(\"word\")).chars().boxed().toList());")
            .jar("a.jar");
    PackedApp app = vault.pack(jar);
    String line =
        "w=$(printf 'gr\\303\\274n\\342\\202\\254'); exec \"$JAVA_HOME/bin/java\" -Dfile.encoding=$1 -Dword=$w -jar \"$0\" $w";
    List<String> outputs = new ArrayList<>();
    for (Path started : List.of(jar, app.launcher().jar())) {
      outputs.add(
          vault
              .command(Path.of("sh"))
              .args("-c", line, started.toString(), encoding)
              .env("LC_ALL", locale)
              .env("CLASSVAULT_CACHE", app.cache().toString())
              .run()
              .success());
    }
    assertThat(outputs.get(1)).startsWith("[103, 114, ").isEqualTo(outputs.get(0));
  }

  @Test
  void optionsPassWithNoRoomOnDiskAndThoseOfAFileStayOffTheCommandLine() throws IOException {
    String report =
        "System.out.print(System.getProperty(\"word\") + ProcessHandle.current().info().commandLine().get().contains(\"hidden\"));";
    vault.app(APP).pack(program(report).jar("a.jar"));
    Customer customer = customer();
    Path file = Files.writeString(vault.newFolder().resolve("options"), "-Dword=hidden");
    assertThat(customer.bareJar("@" + file).run().success()).isEqualTo("hiddenfalse");

    String full =
        "(ulimit -f 0; exec \"$JAVA_HOME/bin/java\" -XX:-UsePerfData -Dword=open -jar \"$0.jar\") | cat";
    assertThat(customer.script("sh", "-c", full).run().success()).isEqualTo("openfalse");
  }

  @Test
  void interruptOnATerminalArrivesOnceFromKillAndOnceFromTheKeyboard() throws Exception {
    Path jar =
        program(
                """
        var count = new java.util.concurrent.atomic.AtomicInteger();
        sun.misc.Signal.handle(new sun.misc.Signal("INT"), signal -> System.out.println("interrupt " + count.incrementAndGet()));
        System.out.println("parent " + ProcessHandle.current().parent().get().pid() + ";");
        System.in.read();
        """)
            .jar("a.jar");
    Running terminal =
        Programs.onTerminal(vault, vault.pack(jar).bareJar()).start().awaitOutput(";");
    String parent = terminal.stdout().replaceAll("(?s).*parent (\\d+);.*", "$1");
    // A shell that starts the build in the background has it ignore INT.
    assumeTrue(
        Files.readString(Path.of("/proc", parent, "status"))
            .matches("(?s).*SigIgn:\\s+\\w*[014589cd]\\n.*"));

    terminal.send("\u0003").awaitOutput("interrupt 1");
    Thread.sleep(1_000);
    assertThat(terminal.stdout()).doesNotContain("interrupt 2");
    vault.command(Path.of("sh")).args("-c", "kill -INT " + parent).run().success();
    assertThat(terminal.awaitOutput("interrupt 2").send("\n").await().exitCode()).isZero();
  }

  @Test
  void childWhoseParentWasKilledBeforeItStartedEnds() throws Exception {
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    Command orphan =
        vault
            .pack(program("Thread.sleep(600_000);").jar("a.jar"))
            .script()
            .env("CLASSVAULT_PARENT", Long.toString(gone.pid()));

    assertThat(orphan.run().exitCode()).isEqualTo(137);
  }
}
