package dev.classvault.client.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.release.RootContent;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLStreamHandler;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The URLs that a loader hands out for its roots. */
public interface RootUrls {
  /** The root's code source, and its element of {@code getURLs()}. */
  URL location(RootContent root);

  URL entry(RootContent root, String name);

  /** Unlike {@link File#toURI}, it does not ask the disk whether this is a folder. */
  static URL ofFile(File file) {
    String path = file.getAbsolutePath().replace(File.separatorChar, '/');
    // The server of a network share must not be taken for the URL's host.
    String prefix = path.startsWith("//") ? "//" : path.startsWith("/") ? "" : "/";
    return make("file", encode(prefix + path), null);
  }

  static URL inJar(URL jar, String name) {
    return make("jar", jar + "!/" + encode(name), null);
  }

  static URL make(String scheme, String file, @Nullable URLStreamHandler handler) {
    try {
      return handler == null ? new URL(scheme, "", file) : new URL(scheme, "", -1, file, handler);
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(file, e);
    }
  }

  /** Escapes what the JDK's loaders escape, and a "!" that would end the name of a jar. */
  static String encode(String path) {
    StringBuilder encoded = new StringBuilder(path.length());
    for (byte b : path.getBytes(UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || "-._~/$&'(),@+*:!".indexOf(b) >= 0)) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HexFormat.of().toHexDigits(b));
      }
    }
    return encoded.toString().replace("!/", "%21/");
  }

  static String decode(String path) {
    return URLDecoder.decode(path.replace("+", "%2b"), UTF_8);
  }
}
