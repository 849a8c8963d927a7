package dev.classvault.tool.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One element of a jar's {@code Class-Path} attribute.
 *
 * @param file the file that Java would open, which need not exist; null unless it is a local file
 *     URL
 * @param isFolder whether Java would read it as a folder, which a trailing slash decides
 * @param place its path relative to the launcher's folder; null if the element is absolute
 */
record ClassPathReference(
    InputArchive owner,
    String text,
    @Nullable Path file,
    boolean isFolder,
    @Nullable String place) {

  /**
   * Resolves an element as the JDK does.
   *
   * @param jar the file of the jar that lists it
   * @param ownerPlace the path at which the application sees that jar
   */
  static ClassPathReference parse(InputArchive owner, Path jar, String ownerPlace, String text) {
    try {
      URL url = new URL(jar.toUri().toURL(), text);
      if (url.getProtocol().equals("file") && url.getHost().isEmpty()) {
        String file = decode(url.getFile());
        String relative = decode(text.replaceFirst("(?i)^file:", ""));
        return new ClassPathReference(
            owner,
            text,
            new File(file).toPath(),
            file.endsWith("/"),
            relative.startsWith("/") ? null : RootPaths.normalise(ownerPlace + "/../" + relative));
      }
    } catch (MalformedURLException | IllegalArgumentException e) {
      // Java skips it too.
    }
    return new ClassPathReference(owner, text, null, false, null);
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  /** The last part of its path. */
  String name() {
    return file == null ? text.substring(text.lastIndexOf('/') + 1) : file.toFile().getName();
  }
}
