package dev.classvault.it.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.junit.Outcome;
import dev.classvault.junit.PackedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a launched application finds its jars, and what it cannot do with them. */
class ProtectedPathsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir Path scratch;

  private Path library() throws IOException {
    return new JarBuilder(scratch)
        .sources(
            "package l; public class Lib { public static int six() { return 6; } public static void main(String[] a) { System.out.print(six()); } }")
        .file("l/note.txt", "note")
        .jar("lib/one two.jar");
  }

  /** The second name is that of the launcher's own jar too. */
  @ParameterizedTest
  @ValueSource(strings = {"other", "main"})
  void jarsLieInTheLaunchersFolderAsTheyLayBesideThePlainJar(String name) throws IOException {
    library();
    new JarBuilder(scratch).file("x", "x").jar("more/x.jar");
    new JarBuilder(scratch).file("z", "z").jar("far/z.jar");
    new JarBuilder(scratch).file("z", "z").jar("near/z.jar");
    new JarBuilder(scratch).file("y", "y").jar("most/y.jar");
    Path jar =
        Sample.program(
                scratch,
                """
        File home = own.getParentFile();
        say("name", own::getName);
        say("beside", () -> Files.readString(home.toPath().resolve("conf.txt")));
        say("resource", () -> Main.class.getResource("Main.class").toString().equals("jar:" + own.toURI() + "!/s/Main.class"));
        say("property", () -> new File(System.getProperty("java.class.path").split(File.pathSeparator)[0]).getCanonicalFile().equals(own));
        say("library", () -> home.toURI().relativize(loader.loadClass("l.Lib").getProtectionDomain().getCodeSource().getLocation().toURI()));
        say("listed", () -> List.of(home.list()).containsAll(List.of("main.jar", "lib", "conf.txt")) + " " + List.of(new File(home, "lib").list()));
        say("walked", () -> Files.walk(home.toPath().resolve("lib")).map(home.toPath()::relativize).toList());
        say("secure", () -> Files.newDirectoryStream(home.toPath()) instanceof SecureDirectoryStream);
        Path link = Files.createSymbolicLink(Files.createTempDirectory(Path.of(args[0]), "").resolve("link"), home.toPath());
        for (File spelling : List.of(new File("main.jar"), new File(home, "./main.jar"), link.resolve("main.jar").toFile())) {
          say("spelling", () -> new JarFile(spelling).getManifest().getMainAttributes().getValue("Main-Class") + " " + spelling.toPath().toRealPath().equals(own.toPath()));
        }
        say("child", () -> new URLClassLoader(new URL[] {own.toURI().toURL()}, null).loadClass("l.Lib").getMethod("six").invoke(null));
        say("public", () -> new URLClassLoader(new URL[] {own.toURI().toURL()}, null).getResourceAsStream("y").read() + " " + ("jar:" + new File(home, "most/y.jar").getCanonicalFile().toURI() + "!/y").equals(loader.getResource("y").toString()));
        say("added", () -> Files.writeString(home.toPath().resolve("lib/new.txt"), "x").toFile().getParentFile().list().length);
        say("through", () -> Files.readString(home.toPath().resolve("far/../conf.txt")) + " " + File.createTempFile("temp", null, new File(home, "near")).exists());
        say("nested", () -> new File(home, "more/a/b").mkdirs() + " " + home.toPath().relativize(Files.createTempFile(Files.createDirectories(home.toPath().resolve("most/a")), "", "")).getNameCount());
        Path source = Files.writeString(Path.of(args[0], "Use.java"), "class Use { int n = l.Lib.six(); s.Main m; }");
        say("javac", () -> javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()));
        """)
            .manifest("Class-Path: lib/one%20two.jar more/x.jar most/y.jar far/z.jar near/z.jar")
            .jar("main.jar");
    PackedApp app = VAULT.app(name).publicJars("y.jar").pack(jar);
    Path folder = app.launcher().folder();
    Files.writeString(scratch.resolve("conf.txt"), "mine");
    Files.writeString(folder.resolve("conf.txt"), "mine");
    String work = VAULT.newFolder().toString();

    String plain = Programs.plain(VAULT, jar).directory(scratch).args(work).run().success();

    assertThat(plain)
        .contains("library=lib/one%20two.jar", "child=6", "javac=0")
        .doesNotContain("Exception", "false");
    assertThat(app.script().directory(folder).args(work).run().success()).isEqualTo(plain);
    assertThat(folder.resolve("lib/one two.jar")).doesNotExist();
  }

  @Test
  void aProtectedJarIsNeitherCopiedNorChangedNorSeenByAnotherProcess() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        Path path = own.toPath();
        Path target = Path.of(args[0], "copy");
        FileChannel out = new FileOutputStream(args[0] + "/sent").getChannel();
        say("copy", () -> Files.copy(path, target));
        say("move", () -> Files.move(path, target));
        say("transferTo", () -> FileChannel.open(path).transferTo(0, 99, out));
        say("transferFrom", () -> out.transferFrom(new FileInputStream(own).getChannel(), 0, 99));
        say("descriptor", () -> new FileInputStream(new FileInputStream(own).getFD()).read());
        say("replace", () -> Files.copy(Path.of(args[0], "sent"), path, StandardCopyOption.REPLACE_EXISTING));
        say("write", () -> Files.writeString(path, "x"));
        say("stream", () -> new FileOutputStream(own));
        say("update", () -> new RandomAccessFile(own, "rw"));
        say("delete", () -> own.delete() || own.renameTo(target.toFile()) || Files.deleteIfExists(path));
        say("process", () -> new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp", own.getPath(), "s.Main").start().waitFor());
        """)
            .jar("guarded.jar");
    PackedApp app = VAULT.app("guarded").pack(jar);
    byte[] launcher = Files.readAllBytes(app.launcher().jar());
    Path work = VAULT.newFolder();

    Outcome outcome = app.script().args(work.toString()).run();

    assertThat(outcome.stderr()).contains("guarded.jar is protected", "--public");
    assertThat(outcome.success().lines())
        .containsExactly(
            "copy=AccessDeniedException",
            "move=AccessDeniedException",
            "transferTo=IOException",
            "transferFrom=IOException",
            "descriptor=IOException",
            "replace=AccessDeniedException",
            "write=AccessDeniedException",
            "stream=FileNotFoundException",
            "update=FileNotFoundException",
            "delete=AccessDeniedException",
            "process=1");
    assertThat(work.toFile().list()).containsExactly("sent");
    assertThat(work.resolve("sent")).isEmptyFile();
    assertThat(app.launcher().jar()).hasBinaryContent(launcher);
  }

  @Test
  void aPublicJarIsThereForASecondJvmAtTheFirstLaunch() throws IOException {
    Path library = library();
    Path jar =
        Sample.program(
                scratch,
                """
        new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp", System.getProperty("java.class.path"), "l.Lib").inheritIO().start().waitFor();
        """)
            .jar("parent.jar");

    assertThat(
            VAULT
                .app("parent")
                .publicJars(library.toString())
                .pack(jar, library)
                .script()
                .run()
                .success())
        .isEqualTo("6");
  }

  @Test
  void anApplicationRestartsItselfThroughTheLauncher() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        if (args.length > 0) {
          System.out.print("again " + System.getProperty("colour"));
          return;
        }
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-jar", own.getPath(), "second"));
        new ProcessBuilder(command).inheritIO().start().waitFor();
        """)
            .jar("restarts.jar");

    assertThat(VAULT.app("service").jvmOptions("-Dcolour=red").pack(jar).script().run())
        .isEqualTo(new Outcome(0, "again red", ""));
  }

  /** The release holds what the packer takes for Vert.x, whose real copies another test makes. */
  @Test
  void whereCopiesOfClassesAreDiscardedOtherFilesOfTheirNamesAreWritten() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        byte[] real = Main.class.getResourceAsStream("Main.class").readAllBytes();
        byte[] changed = real.clone();
        changed[99] ^= 1;
        for (byte[] bytes : List.of(real, changed, new byte[3], Arrays.copyOf(real, 20_000))) {
          Path target = Files.createDirectories(Path.of(args[0], "s")).resolve("Main.class");
          Files.write(target, bytes);
          System.out.print(Files.exists(target) ? Arrays.equals(Files.readAllBytes(target), bytes) + " " : "absent ");
        }
        """,
                "package io.vertx.core.file.impl; public class FileResolverImpl { void unpackFromJarURL() {} void unpackUrlResource() {} }")
            .jar("unpacks.jar");

    assertThat(
            VAULT
                .app("unpacks")
                .pack(jar)
                .script()
                .args(VAULT.newFolder().toString())
                .run()
                .success())
        .isEqualTo("absent true true true ");
  }

  @Test
  void aJarThatCarriesAnotherLoadsItThroughItsOwnFile() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        try (var mounted = FileSystems.newFileSystem(own.toPath()); var inner = FileSystems.newFileSystem(mounted.getPath("inner.jar"))) {
          say("inner", () -> Files.readString(inner.getPath("l/note.txt")));
        }
        """)
            .file("inner.jar", Files.readAllBytes(library()))
            .jar("carrier.jar");

    assertThat(VAULT.app("carrier").pack(jar).script().run().success())
        .isEqualToIgnoringNewLines("inner=note");
  }

  @Test
  void aSchemaIncludesItsNeighbourWhereOnlyFilesAreAllowed() throws IOException {
    String schema = "<schema xmlns='http://www.w3.org/2001/XMLSchema'>%s</schema>";
    Path jar =
        Sample.program(
                scratch,
                """
        var factory = javax.xml.validation.SchemaFactory.newDefaultInstance();
        factory.setProperty(javax.xml.XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file,jar:file");
        factory.newSchema(loader.getResource("xsd/a.xsd")).newValidator().validate(new javax.xml.transform.stream.StreamSource(new StringReader("<n>1</n>")));
        System.out.print("valid");
        """)
            .file("xsd/a.xsd", schema.formatted("<include schemaLocation='b.xsd'/>"))
            .file("xsd/b.xsd", schema.formatted("<element name='n' type='int'/>"))
            .jar("schemas.jar");

    assertThat(VAULT.app("schemas").pack(jar).script().run().success()).isEqualTo("valid");
  }

  @Test
  void anApplicationMayCopyAClassOfItsOwn() throws IOException {
    Path jar =
        Sample.program(
                scratch,
                """
        Path target = Files.createDirectories(Path.of(args[0], "s")).resolve("Main.class");
        Files.copy(Main.class.getResourceAsStream("Main.class"), target);
        """)
            .jar("extracts.jar");
    Path work = VAULT.newFolder();

    VAULT.app("extracts").pack(jar).script().args(work.toString()).run().success();

    assertThat(work.resolve("s/Main.class")).isNotEmptyFile();
  }

  @Test
  void aJavaThatCannotBePatchedIsRefusedWithTheCause() throws IOException {
    Outcome outcome =
        VAULT
            .app("limited")
            .pack(Sample.program(scratch, "").jar("limited.jar"))
            .script()
            .jvmOptions("--limit-modules=jdk.management,java.logging,jdk.unsupported")
            .run();

    assertThat(outcome.exitCode()).isEqualTo(78);
    assertThat(outcome.stderr()).contains("lacks the module java.instrument");
  }
}
