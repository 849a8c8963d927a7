package dev.classvault.it.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.classvault.it.harness.JarBuilder;
import dev.classvault.it.harness.Programs;
import dev.classvault.junit.ClassvaultExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A protected root's URLs, listings, zip stream and paths give what a jar's do. */
class ResourceViewsIT {
  @RegisterExtension static final ClassvaultExtension VAULT = new ClassvaultExtension();
  @TempDir Path scratch;

  @Test
  void publicJarOffersOnlyTheFoldersThatItLists() throws IOException {
    Path listing = new JarBuilder(scratch).file("d/a.txt", "a").jar("listing.jar");
    Path flat = new JarBuilder(scratch).withoutFolderEntries().file("d/b.txt", "b").jar("flat.jar");
    Path app =
        new JarBuilder(scratch)
            .main("f.Main")
            .manifest("Class-Path: flat.jar listing.jar")
            .sources(
                """
                package f;
                public class Main {
                  public static void main(String[] args) throws Exception {
                    for (String name : new String[] {"d", "d/", "d/b.txt"}) {
                      for (var url : java.util.Collections.list(Main.class.getClassLoader().getResources(name))) {
                        url.openStream().close();
                        System.out.println(url.toString().replaceAll(".*/(.*!)", "$1"));
                      }
                    }
                  }
                }
                """)
            .jar("folders.jar");

    assertThat(
            VAULT
                .app("folders")
                .publicJars("flat.jar", "listing.jar")
                .pack(app, flat, listing)
                .script()
                .run()
                .success())
        .isEqualTo(Programs.plain(VAULT, app).run().success())
        .contains("listing.jar!/d/", "flat.jar!/d/b.txt");
  }

  @Test
  void viewsGiveWhatThePlainJarsDo() throws IOException {
    byte[] large = new byte[2_500_000];
    new Random(2).nextBytes(large);
    Path jar =
        new JarBuilder(scratch)
            .main("r.Main")
            .file("z/last.txt", "last")
            .file("d/large.bin", large)
            .file("d/\u4e2d a+b#c%20!.txt", "awkward")
            .file("d/empty", "")
            .sources(
                """
                package r;
                import java.io.*;
                import java.net.*;
                import java.nio.file.*;
                import java.util.*;
                import java.util.concurrent.Callable;
                import java.util.jar.*;
                public class Main {
                  static void say(String name, Callable<Object> value) {
                    try { System.out.println(name + "=" + value.call()); } catch (Exception e) { System.out.println(name + "=" + e.getClass()); }
                  }
                  static int sum(InputStream in) throws IOException { return Arrays.hashCode(in.readAllBytes()); }
                  public static void main(String[] args) throws Exception {
                    ClassLoader loader = Main.class.getClassLoader();
                    URL large = loader.getResource("d/large.bin");
                    JarURLConnection connection = (JarURLConnection) new URL(large.toString()).openConnection();
                    URL inner = connection.getJarFileURL();
                    say("length", connection::getContentLengthLong);
                    say("time", () -> connection.getJarEntry().getTime());
                    say("equal", () -> new HashSet<>(List.of(large, new URL(large.toString()), new URL(large, "../d/./large.bin"), new URL(large, "/d/large.bin"))).size());
                    say("awkward", () -> sum(loader.getResource("d/\\u4e2d a+b#c%20!.txt").toURI().toURL().openStream()));
                    say("missing", () -> new URL(large, "absent").openStream());
                    say("folder", () -> loader.getResource("d").toString().endsWith("!/d") + " " + loader.getResourceAsStream("d/").read());
                    say("skipped", () -> { InputStream in = large.openStream(); in.skipNBytes(2_000_001); return in.available() + " " + sum(in); });
                    say("listing", () -> connection.getJarFile().stream().filter(e -> !e.isDirectory()).map(e -> e.getName() + e.getSize() + e.getCrc()).toList().hashCode());
                    say("streamed", () -> {
                      JarInputStream in = new JarInputStream(inner.openStream());
                      int all = in.getManifest().getMainAttributes().size();
                      for (JarEntry e; (e = in.getNextJarEntry()) != null; ) all += e.isDirectory() ? 0 : e.getName().hashCode() ^ sum(in);
                      return all;
                    });
                    say("mounted", () -> {
                      try (var zip = FileSystems.newFileSystem(large.toURI(), Map.of())) {
                        return Files.list(zip.getPath("d")).count() + " " + sum(Files.newInputStream(Path.of(large.toURI())));
                      }
                    });
                    say("child", () -> sum(new URLClassLoader(new URL[] {Main.class.getProtectionDomain().getCodeSource().getLocation()}, null).getResourceAsStream("z/last.txt")));
                    say("factory", () -> { URL.setURLStreamHandlerFactory(scheme -> null); return sum(new URL(large.toString()).openStream()); });
                  }
                }
                """)
            .jar("views.jar");
    String plain = Programs.plain(VAULT, jar).run().success();
    assertThat(plain)
        .contains("length=2500000", "equal=1", "mounted=3 ")
        .containsOnlyOnce("Exception");
    assertThat(VAULT.pack(jar).script().run().success()).isEqualTo(plain);
  }
}
