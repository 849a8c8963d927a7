package dev.classvault.client.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.classvault.client.view.jar.Handler;
import dev.classvault.proto.failure.Failure;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLStreamHandler;
import java.util.HexFormat;

/** Makes our URLs, and under a launcher lets them be parsed again from their text. */
public final class Urls {
  public static final String SCHEME = "classvault";

  /** Spring Boot mounts a jar's web resources from any URL that starts with {@code jar:nested:}. */
  static final String NESTED = "nested";

  /** Camel's scanner opens a jar as a URL, not as a file, only under this scheme and HTTP's. */
  static final String STREAMED = "sonicfs";

  private static final String HANDLER_PACKAGES = "java.protocol.handler.pkgs";
  private static final String UNESCAPED = "-._~/$&'(),@";

  /** Made before ours is installed, so every URL made relative to it has the earlier handler. */
  private static final URL PLAIN_JAR = parse("jar:file:/x!/");

  private static volatile boolean installed;

  private Urls() {}

  /**
   * Takes over {@code jar:} URLs, leaving the factory slot to the application. The JDK's handler
   * would copy a root to a temporary file.
   */
  public static void install() {
    String others = System.getProperty(HANDLER_PACKAGES);
    System.setProperty(
        HANDLER_PACKAGES, Urls.class.getPackageName() + (others == null ? "" : "|" + others));
    try {
      URL.setURLStreamHandlerFactory(null); // clears the JDK's table of handlers
    } catch (Error e) {
      throw Failure.setUp(
          "an agent has taken over URL handling, so protected resources cannot be read.",
          "Start the application without that agent.");
    }
    installed = true;
  }

  static boolean isInstalled() {
    return installed;
  }

  /** Whether we borrow this scheme, under a launcher, as another name for a root's zip. */
  static boolean isBorrowed(String scheme) {
    return scheme.equals(NESTED) || scheme.equals(STREAMED);
  }

  /** A {@code jar:} URL with the handler that was there before ours. */
  public static URL plainJar(String text) throws MalformedURLException {
    return new URL(PLAIN_JAR, text);
  }

  static URL parse(String text) {
    try {
      return new URL(text);
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  static URL jar(String file) {
    return make("jar", file, Handler.INSTANCE);
  }

  static URL own(String path) {
    return make(SCHEME, path, RootHandler.INSTANCE);
  }

  static URL make(String scheme, String file, URLStreamHandler handler) {
    try {
      return new URL(scheme, "", -1, file, handler);
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(file, e);
    }
  }

  static String encode(String name) {
    StringBuilder encoded = new StringBuilder(name.length());
    for (byte b : name.getBytes(UTF_8)) {
      if (b > 0 && (Character.isLetterOrDigit(b) || UNESCAPED.indexOf(b) >= 0)) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HexFormat.of().toHexDigits(b));
      }
    }
    return encoded.toString();
  }

  static String decode(String encoded) throws MalformedURLException {
    try {
      return encoded.indexOf('%') < 0
          ? encoded
          : URLDecoder.decode(encoded.replace("+", "%2b"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new MalformedURLException("bad escape in " + encoded);
    }
  }
}
