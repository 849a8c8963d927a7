package dev.classvault.it.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM's rules for class loaders, held against a URLClassLoader over the same jars. */
class ClassLoadingIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir static Path scratch;

  private static PackedApp app;
  private static URL[] jars;

  private static String saying(String name, String text) {
    int dot = name.lastIndexOf('.');
    return "package %s; public class %s { public String toString() { return \"%s\"; } }"
        .formatted(name.substring(0, dot), name.substring(dot + 1), text);
  }

  /** javac refuses the JDK's packages, so the class is compiled under a name of equal length. */
  private static byte[] compiledAs(String name) throws IOException {
    String standIn = "x" + name.substring(1);
    Path folder =
        new JarBuilder(scratch)
            .sources(saying(standIn.replace('/', '.'), "impostor"))
            .folder(name.replace('/', '-'));
    return Files.readString(folder.resolve(standIn + ".class"), ISO_8859_1)
        .replace(standIn, name)
        .getBytes(ISO_8859_1);
  }

  @BeforeAll
  static void pack() throws IOException {
    JarBuilder first =
        new JarBuilder(scratch)
            .main("a.Main")
            .manifest(
                "Implementation-Version: 1.5",
                "Multi-Release: true",
                "",
                "Name: shut/",
                "Sealed: true",
                "Implementation-Title: Shut")
            .sources(
                "package a; public class Main { public static void main(String[] args) {} }",
                "package a; public class Outer { static { System.setProperty(\"outer.initialised\", \"yes\"); } public static class Inner extends Outer {} }",
                "package a; public class Failing { static final int N = Integer.parseInt(\"x\"); }",
                saying("a.Twice", "first"),
                saying("a.classes.B", "odd"),
                saying("shut.In", "in"),
                saying("v.Which", "base"))
            .sourcesUnder(
                "META-INF/versions/11/", saying("v.Which", "11"), saying("only.Versioned", "only"))
            .sourcesUnder(
                "META-INF/versions/99/",
                saying("v.Which", "99"),
                saying("later.Versioned", "later"))
            .file("META-INF/versions/stray.txt", "stray")
            .file("bad/Magic.class", "not a class")
            .file("bad/Empty.class", "")
            .file("bad/Misnamed.class", compiledAs("bad/Other"));
    for (String name :
        List.of("java/util/HashMap", "java/evil/Intruder", "javax/xml/XMLConstants")) {
      first.file(name + ".class", compiledAs(name));
    }
    String[] chain = Hierarchy.sources(300, 2000);
    Path one = first.jar("first.jar");
    Path two =
        new JarBuilder(scratch)
            .manifest("Implementation-Version: 2.5")
            .sources(
                saying("a.Twice", "second"), saying("shut.Out", "out"), saying("b.Second", "b"))
            .sources(chain)
            .jar("second.jar");
    jars = new URL[] {one.toUri().toURL(), two.toUri().toURL()};
    app = VAULT.app("rules").library().pack(one, two);
  }

  private static String outcome(ClassLoader loader, String name) {
    try {
      Class<?> type = Class.forName(name, true, loader);
      Package in = type.getPackage();
      return type.getClassLoader() != loader
          ? "from the parent"
          : type.isArray()
              ? type.getName()
              : type.getConstructor().newInstance()
                  + " "
                  + in.getImplementationVersion()
                  + " "
                  + in.getImplementationTitle()
                  + " "
                  + in.isSealed();
    } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
      return e.getClass().getSimpleName();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "java.util.HashMap, from the parent",
    "javax.xml.XMLConstants, from the parent",
    "java.evil.Intruder, SecurityException",
    "a.Twice, first 1.5 null false",
    "b.Second, b 2.5 null false",
    "a.classes.B, odd 1.5 null false",
    "[La.Twice;, [La.Twice;",
    "a.Absent, ClassNotFoundException",
    "ns:Type, ClassNotFoundException",
    "'', ClassNotFoundException",
    "v.Which, 11 1.5 null false",
    "only.Versioned, only 1.5 null false",
    "later.Versioned, ClassNotFoundException",
    "bad.Magic, ClassFormatError",
    "bad.Empty, ClassFormatError",
    "bad.Misnamed, NoClassDefFoundError",
    "a.Failing a.Failing, NoClassDefFoundError",
    "shut.In, in 1.5 Shut true",
    "shut.In shut.Out, SecurityException",
    "shut.Out shut.In, SecurityException"
  })
  void loadingNamesInTurnEndsAsWithAPlainLoader(String names, String expected) throws IOException {
    try (URLClassLoader plain = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
        URLClassLoader vaulted = app.loader()) {
      for (ClassLoader loader : List.of(plain, vaulted)) {
        assertThat(Stream.of(names.split(" ", -1)).map(name -> outcome(loader, name)).toList())
            .last()
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void loadClassInitialisesNothing() throws Exception {
    ClassLoader loader = app.loader();
    Class<?> inner = loader.loadClass("a.Outer$Inner");
    assertThat(inner.getSuperclass()).isSameAs(loader.loadClass("a.Outer"));
    assertThat(System.getProperty("outer.initialised")).isNull();
    Class.forName("a.Outer$Inner", true, loader);
    assertThat(System.clearProperty("outer.initialised")).isEqualTo("yes");
  }

  @Test
  void codeSourceNamesTheClassesOwnJar() throws Exception {
    ClassLoader loader = app.loader();
    assertThat(
            loader
                .loadClass("a.Twice")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString())
        .endsWith("/first.jar!/");
    assertThat(
            loader
                .loadClass("b.Second")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString())
        .endsWith("/second.jar!/");
  }

  @Test
  void loadFromManyInterruptedThreadsOnAColdCacheDefinesEachClassOnce() throws Exception {
    ClassLoader loader = app.withColdCache().loader();
    assertThat(loader.isRegisteredAsParallelCapable()).isTrue();
    Set<Class<?>> seen = ConcurrentHashMap.newKeySet();
    List<Callable<Boolean>> racers = new ArrayList<>();
    for (int racer = 0; racer < 16; racer++) {
      int start = 19 * racer;
      racers.add(
          () -> {
            Thread.currentThread().interrupt();
            for (int i = 0; i < 300; i++) {
              seen.add(loader.loadClass("many.C" + (299 - (start + i) % 300)));
            }
            return Thread.interrupted();
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(16);
    try {
      for (Future<Boolean> flagSurvived : pool.invokeAll(racers, 1, TimeUnit.MINUTES)) {
        assertThat(flagSurvived.get()).isTrue();
      }
    } finally {
      pool.shutdownNow();
    }
    assertThat(seen).hasSize(300);
  }
}
