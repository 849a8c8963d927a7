package dev.classvault.it.files;

import dev.classvault.it.harness.JarBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Builds small programs that print facts, each as a name and then a value or an exception. */
final class Sample {
  private Sample() {}

  /**
   * The class {@code s.Main}, whose main method has this body, and knows its jar as {@code own}.
   */
  static JarBuilder program(Path scratch, String body, String... otherSources) throws IOException {
    String main =
        """
        package s;
        import java.io.*;
        import java.net.*;
        import java.nio.channels.*;
        import java.nio.file.*;
        import java.util.*;
        import java.util.jar.*;
        public class Main {
          static void say(String name, java.util.concurrent.Callable<Object> value) {
            try { System.out.println(name + "=" + value.call()); } catch (Exception e) { System.out.println(name + "=" + e.getClass().getSimpleName()); }
          }
          static String text(URL url) throws IOException { try (InputStream in = url.openStream()) { return new String(in.readAllBytes()); } }
          public static void main(String[] args) throws Exception {
            ClassLoader loader = Main.class.getClassLoader();
            File own = new File(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
            %s
          }
        }
        """
            .formatted(body);
    return new JarBuilder(scratch)
        .main("s.Main")
        .sources(Stream.concat(Stream.of(main), Stream.of(otherSources)).toArray(String[]::new));
  }
}
