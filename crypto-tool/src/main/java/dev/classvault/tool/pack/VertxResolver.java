package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.classvault.tool.input.Archive;
import dev.classvault.tool.input.Entry;
import java.io.IOException;
import java.util.List;

/**
 * Finds Vert.x's file resolver. To serve one resource it copies the whole folder around it to disk,
 * classes included, so the launcher has to discard those copies.
 */
final class VertxResolver {
  /** The method that copies, in Vert.x 3 to 5. Relocation changes only the package. */
  private static final String METHOD = "unpackFromJarURL";

  private VertxResolver() {}

  static boolean isIn(List<Archive> archives) throws IOException {
    for (Archive archive : archives) {
      for (Entry entry : archive.entries().values()) {
        String name = entry.name();
        if ((name.endsWith("/FileResolver.class") || name.endsWith("/FileResolverImpl.class"))
            && (name.contains("vertx/")
                || new String(entry.bytes(), ISO_8859_1).contains(METHOD))) {
          return true;
        }
      }
    }
    return false;
  }
}
