package dev.classvault.client.view.jar;

import dev.classvault.client.view.RootJarConnection;
import dev.classvault.client.view.Urls;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.jspecify.annotations.Nullable;

/** Serves the {@code jar:} URLs of protected roots, and leaves all others to the JDK. */
public final class Handler extends URLStreamHandler {
  public static final Handler INSTANCE = new Handler();

  private static final String SEPARATOR = "!/";
  private static final String STAND_IN = "file:/x";

  /** Has the JDK do the parsing, with a stand-in for an inner URL that it may not know. */
  @Override
  protected void parseURL(URL url, String spec, int start, int limit) {
    String context = url.getFile();
    String rest = spec.substring(start);
    String file = context == null ? RootJarConnection.canonical(rest) : context;
    int separator = file.indexOf(SEPARATOR);
    String inner =
        separator >= 0 && RootJarConnection.isOurs(file) ? file.substring(0, separator) : null;
    try {
      URL parsed =
          Urls.plainJar("jar:" + (inner == null ? file : STAND_IN + file.substring(separator)));
      parsed = context == null ? parsed : new URL(parsed, rest);
      String path =
          inner == null ? parsed.getPath() : inner + parsed.getPath().substring(STAND_IN.length());
      setURL(url, "jar", "", -1, null, null, path, parsed.getQuery(), parsed.getRef());
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    return RootJarConnection.isOurs(url.getFile())
        ? new RootJarConnection(url)
        : Urls.plainJar(url.toString()).openConnection();
  }

  @Override
  protected int hashCode(URL url) {
    URL foreign = foreign(url);
    return foreign == null ? url.getFile().hashCode() : foreign.hashCode();
  }

  @Override
  protected boolean sameFile(URL one, URL other) {
    URL foreign = foreign(one);
    return foreign == null
        ? other.getProtocol().equals("jar") && one.getFile().equals(other.getFile())
        : foreign.sameFile(other);
  }

  /** The same URL with the JDK's handler, unless it is ours or the JDK refuses it. */
  private static @Nullable URL foreign(URL url) {
    try {
      return RootJarConnection.isOurs(url.getFile()) ? null : Urls.plainJar(url.toString());
    } catch (MalformedURLException e) {
      return null;
    }
  }
}
