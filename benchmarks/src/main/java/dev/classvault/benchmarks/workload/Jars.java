package dev.classvault.benchmarks.workload;

import static java.util.Objects.requireNonNull;

import dev.classvault.benchmarks.harness.BenchmarkContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Writes and reads executable jars. */
public final class Jars {
  private Jars() {}

  /** Writes a jar of one of this module's programs into the group's folder. */
  public static Path of(BenchmarkContext bench, Class<?> main) throws IOException {
    Path file = bench.folder().resolve(main.getSimpleName() + ".jar");
    create(file, main).close();
    return file;
  }

  /** Begins a jar whose main class is one of this module's programs. */
  static JarOutputStream create(Path file, Class<?> main) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, main.getName());
    JarOutputStream jar =
        new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), manifest);
    String name = main.getName().replace('.', '/') + ".class";
    jar.putNextEntry(new JarEntry(name));
    try (InputStream in = requireNonNull(main.getResourceAsStream("/" + name))) {
      in.transferTo(jar);
    }
    return jar;
  }

  static String mainClass(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      return jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    }
  }
}
