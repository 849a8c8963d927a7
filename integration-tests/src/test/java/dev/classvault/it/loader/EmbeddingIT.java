package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.classvault.client.Classvault;
import dev.classvault.client.ClassvaultException;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir Path scratch;

  private static final String SHARED =
      "package shared; public class Name { public String toString() { return \"%s\"; } }";

  private Path hostJar() throws IOException {
    return new JarBuilder(scratch)
        .sources(
            "package api; public interface Report { String title(); }", SHARED.formatted("host"))
        .file("shared/who.txt", "host")
        .jar("host.jar");
  }

  private PackedApp plugin(String name, String version) throws IOException {
    byte[] ballast = new byte[3 << 20];
    new Random(1).nextBytes(ballast);
    Path jar =
        new JarBuilder(scratch)
            .against(hostJar())
            .sources(
                "package impl; public class Sales implements api.Report { public String title() { return \""
                    + version
                    + " \" + new shared.Name(); } }",
                SHARED.formatted("plugin"))
            .file("META-INF/services/api.Report", "impl.Sales")
            .file("shared/who.txt", "plugin")
            .file("zz/ballast.bin", ballast)
            .jar("plugin.jar");
    return VAULT.app(name).library().pack(jar);
  }

  private URLClassLoader host() throws IOException {
    return new URLClassLoader(
        new URL[] {hostJar().toUri().toURL()}, ClassLoader.getPlatformClassLoader());
  }

  private static Object title(ClassLoader host, ClassLoader plugin)
      throws ReflectiveOperationException {
    Class<?> report = host.loadClass("api.Report");
    return report
        .getMethod("title")
        .invoke(ServiceLoader.load(report, plugin).findFirst().orElseThrow());
  }

  @Test
  void openGivesServicesOfTheHostsInterfaceParentFirstUnlessAsked() throws Exception {
    PackedApp app = plugin("order", "v1");
    try (URLClassLoader host = host()) {
      ClassLoader parentFirst = app.loader(vault -> vault.parent(host));
      ClassLoader childFirst = app.loader(vault -> vault.parent(host).childFirst("shared", "api"));
      assertThat(title(host, parentFirst)).isEqualTo("v1 host");
      assertThat(title(host, childFirst)).isEqualTo("v1 plugin");
      assertThat(parentFirst.getResourceAsStream("shared/who.txt")).hasContent("host");
      assertThat(childFirst.getResource("shared/who.txt").openStream()).hasContent("plugin");
      assertThat(childFirst.resources("shared/who.txt").map(url -> url.getFile().split(":", 2)[0]))
          .containsExactly("classvault", "file");
    }
    assertThatThrownBy(() -> Classvault.withLicense(app.license()).childFirst("java.util"))
        .hasMessageContaining("always comes from the JDK");
  }

  @Test
  void twoReleasesLoadSideBySide() throws Exception {
    try (URLClassLoader host = host()) {
      ClassLoader one = plugin("twice", "v1").loader(vault -> vault.parent(host));
      ClassLoader two = plugin("twice", "v2").loader(vault -> vault.parent(host));
      assertThat(List.of(title(host, one), title(host, two))).containsExactly("v1 host", "v2 host");
      assertThat(one.loadClass("impl.Sales")).isNotSameAs(two.loadClass("impl.Sales"));
    }
  }

  @Test
  void listenerHearsTheDownloadReachItsTotal() throws Exception {
    CountDownLatch whole = new CountDownLatch(1);
    plugin("progress", "v1")
        .loader(
            vault ->
                vault.onProgress(
                    (done, total) -> {
                      if (done == total && total > 3 << 20) {
                        whole.countDown();
                      }
                    }));
    assertThat(whole.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void resourceUrlsWorkAsObjectsAndRelativeToEachOther() throws Exception {
    URLClassLoader loader = plugin("urls", "v1").loader();
    URL who = loader.getResource("shared/who.txt");
    URL foreign = new URL(who, "jar:" + hostJar().toUri() + "!/shared/who.txt");

    assertThat(new URL(who, "../META-INF/services/api.Report").openStream())
        .hasContent("impl.Sales");
    assertThat(new URL(who, "/zz/ballast.bin").openConnection().getContentLengthLong())
        .isEqualTo(3 << 20);
    assertThat(foreign.openStream()).hasContent("host");
    assertThatThrownBy(() -> new URL(who, "absent").openStream())
        .isInstanceOf(FileNotFoundException.class);
    try (URLClassLoader child = new URLClassLoader(loader.getURLs(), null)) {
      assertThat(child.getResourceAsStream("shared/who.txt")).hasContent("plugin");
    }
  }

  @Test
  void openRefusesAProgramUnlessItIsALibraryToo() throws Exception {
    Path jar =
        new JarBuilder(scratch)
            .main("p.Main")
            .sources(
                "package p; public class Main { public static void main(String[] a) { System.out.print(1); } }")
            .jar("program.jar");
    PackedApp program = VAULT.app("program").pack(jar);
    PackedApp both = VAULT.app("both").library().pack(jar);

    assertThatThrownBy(program::loader)
        .isInstanceOfSatisfying(
            ClassvaultException.class, e -> assertThat(e.exitCode()).isEqualTo(77))
        .hasMessageContaining("--library");
    assertThat(both.loader().loadClass("p.Main").getMethods())
        .anyMatch(method -> method.getName().equals("main"));
    assertThat(both.script().run().success()).isEqualTo("1");
  }

  @Test
  void openWithoutALicenseNamesTheCause() {
    assertThatThrownBy(
            () -> Classvault.withLicense(scratch.resolve("absent.license")).cache(scratch).open())
        .isInstanceOfSatisfying(
            ClassvaultException.class, e -> assertThat(e.exitCode()).isEqualTo(78))
        .hasMessageContaining("absent.license");
  }

  /** In a process of its own, with only the client's jar, so that no other test's state counts. */
  @Test
  void closeLeavesNoThreadFileOrClassAndTheHostUnchanged() throws Exception {
    PackedApp app = plugin("closing", "v1");
    Path client = Programs.clientJar();
    Path main =
        new JarBuilder(scratch)
            .against(client)
            .sources(
                """
        package host;
        import java.io.File;
        import java.lang.ref.WeakReference;
        import java.net.*;
        import java.nio.file.*;
        import java.util.*;
        public class Main {
          public static class Logs extends java.util.logging.LogManager {}
          static WeakReference<Object> use(Path license, Path cache) throws Exception {
            try (URLClassLoader loader = dev.classvault.client.Classvault.withLicense(license).cache(cache).open()) {
              ((JarURLConnection) loader.getResource("zz/").openConnection()).getJarFile().size();
              return new WeakReference<>(loader.loadClass("impl.Sales").getConstructor().newInstance().getClass());
            }
          }
          static List<Object> open(Path cache) {
            List<Object> open = new ArrayList<>();
            Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().startsWith("classvault")).forEach(open::add);
            for (File fd : Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0])) {
              try {
                Path target = Files.readSymbolicLink(fd.toPath());
                if (target.startsWith(cache) || target.endsWith("jrt-fs.jar")) open.add(target);
              } catch (java.io.IOException closedMeanwhile) {
              }
            }
            return open;
          }
          public static void main(String[] args) throws Exception {
            Map<Object, Object> properties = new HashMap<>(System.getProperties());
            List<Object> providers = List.of((Object[]) java.security.Security.getProviders());
            Path cache = Path.of(args[1]);
            WeakReference<Object> type = use(Path.of(args[0]), cache);
            for (int i = 0; i < 300 && (type.get() != null || !open(cache).isEmpty()); i++) {
              System.gc();
              Thread.sleep(100);
            }
            Map<Object, Object> added = new HashMap<>(System.getProperties());
            added.entrySet().removeAll(properties.entrySet());
            added.remove("user.timezone");
            System.setProperty("java.util.logging.manager", Logs.class.getName());
            System.out.print(type.get() + " " + open(cache) + " " + added
                + " " + providers.equals(List.of((Object[]) java.security.Security.getProviders()))
                + " " + java.util.logging.LogManager.getLogManager().getClass().getSimpleName());
          }
        }
        """)
            .jar("main.jar");
    String classPath = main + File.pathSeparator + hostJar() + File.pathSeparator + client;
    assertThat(
            VAULT
                .java(
                    "-cp", classPath, "host.Main", app.license().toString(), app.cache().toString())
                .run()
                .success())
        .isEqualTo("null [] {} true Logs");
  }
}
