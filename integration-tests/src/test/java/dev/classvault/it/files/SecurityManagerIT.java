package dev.classvault.it.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Command;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Java 24 has removed the security manager, so these run only on an older one. */
class SecurityManagerIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir static Path scratch;
  private static Path jar;

  @BeforeAll
  static void build() throws IOException {
    assumeTrue(VAULT.java("-Djava.security.manager=allow", "-version").run().exitCode() == 0);
    byte[] ballast = new byte[1 << 20];
    new Random(3).nextBytes(ballast);
    jar =
        new JarBuilder(scratch)
            .main("s.Main")
            .sources(
                """
        package s;
        @SuppressWarnings("removal")
        public class Main {
          static class Strict extends SecurityManager {
            public void checkPermission(java.security.Permission wanted) { z.Rules.check(wanted); }
          }
          public static void main(String[] args) throws Exception {
            if (args.length > 0) {
              System.setSecurityManager(args[0].equals("strict") ? new Strict() : new SecurityManager());
            }
            System.out.print(z.Late.text() + " " + Main.class.getResource("/m/ballast.bin").openStream().readAllBytes().length);
            try {
              new java.io.File("elsewhere.secret").exists();
            } catch (SecurityException e) {
              System.out.print(" denied");
            }
            System.exit(3);
          }
        }
        """,
                "package z; public class Late { public static String text() { return \"late\"; } }",
                """
        package z;
        public class Rules {
          public static void check(java.security.Permission wanted) {
            if (wanted instanceof java.net.SocketPermission || wanted.getName().contains("objects") || wanted.getName().endsWith(".secret")) throw new SecurityException();
          }
        }
        """)
            .file("m/ballast.bin", ballast)
            .file("t/ballast.bin", ballast)
            .jar("managed.jar");
  }

  private static void assertRunsManaged(Command command) throws IOException {
    Outcome outcome = command.run();
    assertThat(outcome.stdout()).as(outcome.stderr()).isEqualTo("late 1048576 denied");
    assertThat(outcome.exitCode()).isEqualTo(3);
    assertThat(outcome.stderr()).doesNotContain("Exception");
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "strict"})
  void applicationThatInstallsOneRunsColdAndWarm(String kind) throws IOException {
    PackedApp app = VAULT.app(kind).jvmOptions("-Djava.security.manager=allow").pack(jar);

    assertRunsManaged(
        Programs.plain(VAULT, jar).jvmOptions("-Djava.security.manager=allow").args(kind));
    assertRunsManaged(app.script().args(kind));
    assertRunsManaged(app.script().args(kind));
  }

  @Test
  void codeThatMayReadNoFileCanNeitherReadNorListProtectedJars() throws IOException {
    Path sandbox =
        Sample.program(
                scratch,
                """
        System.setSecurityManager(new SecurityManager() {
          public void checkPermission(java.security.Permission wanted) {}
          public void checkRead(String file) { if (file.startsWith(own.getParent())) throw new SecurityException(); }
        });
        say("read", () -> Files.readAllBytes(own.toPath()));
        say("length", own::length);
        say("list", () -> own.getParentFile().list());
        """)
            .jar("sandbox.jar");

    assertThat(
            VAULT
                .app("sandbox")
                .jvmOptions("-Djava.security.manager=allow")
                .pack(sandbox)
                .script()
                .run()
                .success()
                .lines())
        .containsExactly(
            "read=SecurityException", "length=SecurityException", "list=SecurityException");
  }

  @Test
  void releasesOptionInstallsOne() throws IOException {
    assertRunsManaged(VAULT.app("option").jvmOptions("-Djava.security.manager").pack(jar).script());
  }

  @Test
  void customersOptionNeedsAPolicyThatTrustsTheLauncher() throws IOException {
    PackedApp app = VAULT.app("customer").pack(jar);
    for (Command command : List.of(app.script(), app.bareJar())) {
      Outcome refused = command.jvmOptions("-Djava.security.manager").run();
      assertThat(refused.exitCode()).isEqualTo(78);
      assertThat(refused.stderr()).contains("AllPermission").doesNotContain("Exception");
    }
    Path policy =
        Files.writeString(
            scratch.resolve("launcher.policy"),
            "grant codeBase \""
                + app.launcher().jar().toUri()
                + "\" { permission java.security.AllPermission; };");

    assertRunsManaged(
        app.script().jvmOptions("-Djava.security.manager", "-Djava.security.policy=" + policy));
  }
}
