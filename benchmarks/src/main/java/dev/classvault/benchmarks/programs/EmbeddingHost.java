package dev.classvault.benchmarks.programs;

import dev.classvault.client.Classvault;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;

/** Opens a release through the embedding API, and calls its main method. */
public final class EmbeddingHost {
  private EmbeddingHost() {}

  /** The arguments are the license file, the main class and that class's arguments. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader = Classvault.withLicense(Path.of(arguments[0])).open()) {
      Thread.currentThread().setContextClassLoader(loader);
      loader
          .loadClass(arguments[1])
          .getMethod("main", String[].class)
          .invoke(null, (Object) Arrays.copyOfRange(arguments, 2, arguments.length));
    }
  }
}
