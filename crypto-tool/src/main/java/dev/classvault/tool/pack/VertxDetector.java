package dev.classvault.tool.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.InputArchive;
import java.io.IOException;
import java.util.List;

/**
 * Detects Vert.x's file resolver. To serve one resource it copies the whole enclosing folder to
 * disk, classes included, so the launcher must discard those copies.
 */
final class VertxDetector {
  /** The method that copies, in Vert.x 3 to 5. Relocation changes only the package. */
  private static final String METHOD = "unpackFromJarURL";

  private VertxDetector() {}

  static boolean isIn(List<InputArchive> archives) throws IOException {
    for (InputArchive archive : archives) {
      for (ArchiveEntry entry : archive.entries().values()) {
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
