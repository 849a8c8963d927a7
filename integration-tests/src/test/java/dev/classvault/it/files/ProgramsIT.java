package dev.classvault.it.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The customer's class path, further programs in one release, and the module path. */
class ProgramsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir Path scratch;

  @Test
  void customersJarsAndFoldersJoinTheLoaderAfterTheRelease() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        say("first", () -> text(loader.getResource("db.properties")));
        say("all", () -> loader.resources("db.properties").count());
        say("only", () -> new String(ClassLoader.getSystemResourceAsStream("site.txt").readAllBytes()));
        say("service", () -> ServiceLoader.load(Runnable.class).stream().map(p -> p.type().getName() + " " + p.type().getSuperclass().getName()).toList());
        say("path", () -> System.getProperty("java.class.path").replace(own.getParent() + File.separator, "").replace(File.pathSeparator, " "));
        """,
                "package s; public abstract class Base implements Runnable {}")
            .file("db.properties", "publisher")
            .jar("host.jar");
    PackedApp app = VAULT.app("extended").classPath("ext/*", "conf/", "absent/*").pack(jar);
    Path folder = app.launcher().folder();
    assertThat(app.script().run().success()).contains("all=1", "service=[]");
    Path extension =
        new JarBuilder(scratch)
            .against(jar)
            .sources("package x; public class Extra extends s.Base { public void run() {} }")
            .file("META-INF/services/java.lang.Runnable", "x.Extra")
            .jar("extra.jar");
    Files.copy(extension, Files.createDirectory(folder.resolve("ext")).resolve("extra.jar"));
    Files.writeString(
        Files.createDirectory(folder.resolve("conf")).resolve("db.properties"), "customer");
    Files.writeString(folder.resolve("conf/site.txt"), "site");

    assertThat(app.script().run().success().lines())
        .containsExactly(
            "first=publisher",
            "all=2",
            "only=site",
            "service=[x.Extra s.Base]",
            "path=host.jar ext/extra.jar conf");
  }

  @Test
  void eachEntryHasItsScriptUnderOneLicense() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                "System.out.print(\"server\");",
                "package s; public class Admin { public static void main(String[] a) { System.out.print(\"admin \" + a[0] + \" \" + System.getProperty(\"classvault.entry\")); } }")
            .jar("suite.jar");
    PackedApp app =
        VAULT
            .app("suite")
            .jvmOptions("-Dneeds=second-jvm")
            .entry("suite-admin", "s.Admin")
            .pack(jar);

    assertThat(app.script("suite-admin").args("a b").run().success()).isEqualTo("admin a b null");
    assertThat(app.script().run().success()).isEqualTo("server");
    Outcome dropped =
        VAULT.app("suite").pack(jar).bareJar().jvmOptions("-Dclassvault.entry=suite-admin").run();
    assertThat(dropped.exitCode()).isEqualTo(78);
    assertThat(dropped.stderr()).contains("no program called suite-admin");
  }

  private Path module(String name, String descriptor, Map<String, String> files)
      throws IOException {
    Path folder = Files.createDirectories(scratch.resolve("mods").resolve(name));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release",
                "17",
                "-p",
                scratch.resolve("mods").toString(),
                "-d",
                folder.toString()));
    Path sources = Files.createDirectories(scratch.resolve("src").resolve(name));
    arguments.add(Files.writeString(sources.resolve("module-info.java"), descriptor).toString());
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = (file.getKey().endsWith(".java") ? sources : folder).resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
      if (file.getKey().endsWith(".java")) {
        arguments.add(path.toString());
      }
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return folder;
  }

  @Test
  void modulesBehaveAsOnTheModulePath() throws IOException {
    Path rules =
        module(
            "rules",
            "module rules { opens shown; provides Runnable with inner.Job; provides java.nio.charset.spi.CharsetProvider with inner.Charsets; }",
            Map.of(
                "inner/Job.java",
                "package inner; public class Job implements Runnable { public void run() {} }",
                "inner/Charsets.java",
                "package inner; import java.nio.charset.Charset; public class Charsets extends java.nio.charset.spi.CharsetProvider { public java.util.Iterator<Charset> charsets() { return java.util.Collections.emptyIterator(); } public Charset charsetForName(String name) { return Charset.forName(\"UTF-16\"); } }",
                "shown/Open.java",
                "package shown; public class Open {}",
                "granted/Given.java",
                "package granted; public class Given {}",
                "inner/a.txt",
                "a",
                "shown/b.txt",
                "b",
                "top.txt",
                "top"));
    Path unused =
        module("unused", "module unused {}", Map.of("u/U.java", "package u; public class U {}"));
    Path added =
        module("added", "module added {}", Map.of("v/V.java", "package v; public class V {}"));
    Path main =
        module(
            "shop",
            "module shop { uses Runnable; }",
            Map.of(
                "m/own.txt",
                "own",
                "m/Main.java",
                """
        package m;
        public class Main {
          static void say(String name, java.util.concurrent.Callable<Object> value) {
            try { System.out.println(name + "=" + value.call()); } catch (Exception e) { System.out.println(name + "=" + e.getClass().getSimpleName()); }
          }
          public static void main(String[] args) {
            ClassLoader loader = Main.class.getClassLoader();
            say("module", () -> Main.class.getModule() + " " + System.getProperty("jdk.module.main") + " [" + System.getProperty("java.class.path") + "]");
            say("service", () -> java.util.ServiceLoader.load(Runnable.class).stream().map(p -> p.type().getModule().toString()).collect(java.util.stream.Collectors.joining()));
            say("charset", () -> java.nio.charset.Charset.forName("x-own"));
            say("own", () -> new String(Main.class.getResourceAsStream("own.txt").readAllBytes()));
            for (String name : new String[] {"inner/a.txt", "shown/b.txt", "top.txt", "inner/Job.class"}) {
              say(name, () -> (loader.getResource(name) != null) + " " + (loader.getResourceAsStream(name) != null) + " " + loader.resources(name).count());
            }
            for (String name : new String[] {"inner.Job", "shown.Open", "granted.Given", "u.U", "v.V"}) {
              say(name, () -> Class.forName(name).getConstructor().trySetAccessible());
            }
            say("jdk", () -> String.class.getDeclaredField("value").trySetAccessible());
            say("reader", () -> Main.class.getModule().getLayer().configuration().findModule("rules").get().reference().open().list().filter(n -> n.endsWith(".txt")).count());
          }
        }
        """));
    String[] options = {
      "--add-opens=rules/granted=shop",
      "--add-opens=java.base/java.lang=shop",
      "--add-modules=added"
    };
    Outcome plain =
        VAULT
            .java("-p", scratch.resolve("mods").toString(), "-m", "shop/m.Main")
            .jvmOptions(options)
            .run();
    PackedApp app =
        VAULT
            .app("modular")
            .module("shop/m.Main")
            .jvmOptions(options)
            .pack(main, rules, unused, added);

    assertThat(plain.success())
        .contains(
            "service=module rules",
            "charset=UTF-16",
            "inner/a.txt=false false 0",
            "inner.Job=false",
            "granted.Given=true",
            "u.U=ClassNotFoundException",
            "v.V=false",
            "jdk=true",
            "reader=3");
    assertThat(app.script().run()).as("cold").isEqualTo(plain);
    assertThat(app.script().run()).as("warm").isEqualTo(plain);
  }
}
