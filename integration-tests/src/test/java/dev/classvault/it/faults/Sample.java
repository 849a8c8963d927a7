package dev.classvault.it.faults;

import dev.classvault.it.harness.JarBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/**
 * The application of these tests. It prints its version. With the argument {@code wait} it then
 * loads each class that stdin names. Random data keeps {@link #LATE} many blocks from {@link
 * #MAIN}.
 */
final class Sample {
  static final String MAIN = "acme.Storefront";
  static final String LATE = "acme.late.PricingRules";
  static final String MARKER = "the-secret-discount-formula";
  static final int DATA_FILES = 12;
  static final int DATA_BYTES = 100_000;

  private static final String[] SOURCES = {
    """
    package acme;
    import java.io.*;
    public class Storefront {
      public static void main(String[] args) throws Exception {
        byte[] version = Storefront.class.getResourceAsStream("Version").readAllBytes();
        System.out.println(tools.Words.version() + new String(version));
        var in = new BufferedReader(new InputStreamReader(System.in));
        for (String name; args.length > 0 && (name = in.readLine()) != null; ) {
          System.out.println(Class.forName(name).getConstructor().newInstance());
        }
      }
    }
    """,
    """
    package acme.late;
    public class PricingRules {
      public String toString() { return "the-secret-discount-formula"; }
    }
    """
  };
  private static final String LIBRARY =
      """
      package tools;
      public class Words {
        public static String version() { return "version "; }
      }
      """;

  private final JarBuilder builder;
  private final Path library;

  Sample(Path scratch) throws IOException {
    library = new JarBuilder(scratch).sources(LIBRARY).jar("tools.jar");
    builder = new JarBuilder(scratch).main(MAIN).against(library).sources(SOURCES);
  }

  /** The application's jar, then the library's. No two versions share any data. */
  List<Path> jars(int version) throws IOException {
    Random random = new Random(version);
    for (int i = 0; i < DATA_FILES; i++) {
      byte[] data = new byte[DATA_BYTES];
      random.nextBytes(data);
      builder.file("acme/data/" + i, data);
    }
    return List.of(builder.file("acme/Version", Integer.toString(version)).jar("a.jar"), library);
  }

  static String output(int version) {
    return "version " + version + System.lineSeparator();
  }
}
