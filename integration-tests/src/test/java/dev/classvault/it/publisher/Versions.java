package dev.classvault.it.publisher;

import dev.classvault.client.Classvault;
import dev.classvault.it.harness.JarBuilder;
import dev.classvault.junit.ClassvaultExtension;
import dev.classvault.proto.signed.ReleaseRecord;
import dev.classvault.tool.Publisher;
import dev.classvault.tool.pack.PackRequest;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Releases of one small application, which differ in what their class {@code Late} says. */
final class Versions {
  static final String APP = "app";
  static final String STABLE = "stable";

  private static final Map<Integer, byte[]> JARS = new ConcurrentHashMap<>();

  private Versions() {}

  /** It prints "started", reads stdin to its end, and only then loads {@code Late}. */
  static Path jar(ClassvaultExtension vault, int version) throws IOException {
    Path folder = vault.newFolder();
    if (!JARS.containsKey(version)) {
      Path jar =
          new JarBuilder(folder)
              .main("demo.Main")
              .sources(
                  """
                  package demo;
                  public class Main {
                    public static void main(String[] args) throws Exception {
                      System.out.println("started");
                      System.in.readAllBytes();
                      System.out.println(new Late().get());
                    }
                  }
                  """,
                  "package demo; public class Late implements java.util.function.Supplier<String> { public String get() { return \"release "
                      + version
                      + "\"; } }")
              .jar("built.jar");
      JARS.put(version, Files.readAllBytes(jar));
    }
    return Files.write(folder.resolve("demo.jar"), JARS.get(version));
  }

  static ReleaseRecord pack(Publisher publisher, Path jar, String app, String channel)
      throws IOException {
    return publisher
        .pack(PackRequest.builder().library(true).build(List.of(jar)), app, channel, null)
        .release();
  }

  /** Opens a license through the embedding API, and returns what its release says. */
  static Object open(Path license, Path cache) throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader = Classvault.withLicense(license).cache(cache).open()) {
      return ((Supplier<?>) loader.loadClass("demo.Late").getConstructor().newInstance()).get();
    }
  }

  static void copyTree(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
