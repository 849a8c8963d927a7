package dev.classvault.client;

import dev.classvault.client.loader.RootUrls;
import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * Serves the URLs of one protected root. A URL that is made relative to one of them inherits this
 * handler even if it points elsewhere, and is then passed on to the host's.
 */
final class RootHandler extends URLStreamHandler {
  private static final String SCHEME = "classvault";

  /** What the host's handler parses in place of the root, whose scheme it does not know. */
  static final String STAND_IN = "file:/x!/";

  /** Keeps the URLs of two loaders from being equal. */
  private static final AtomicInteger NEXT = new AtomicInteger();

  private final RootContent root;
  private final String path;
  private final String prefix;
  private @Nullable RootJarFile jarFile;
  private volatile boolean closed;

  RootHandler(RootContent root) {
    this.root = root;
    this.path = "/" + NEXT.incrementAndGet() + "/" + root.name();
    this.prefix = SCHEME + ":" + path + "!/";
  }

  URL url(String name) {
    return RootUrls.make("jar", prefix + RootUrls.encode(name), this);
  }

  /** Names the root, and cannot be opened. */
  URL jarUrl() {
    return RootUrls.make(SCHEME, path, this);
  }

  @Override
  protected void parseURL(URL url, String spec, int start, int limit) {
    String context = url.getFile();
    String file = context == null ? spec.substring(start) : context;
    boolean ours = file.startsWith(prefix);
    try {
      URL parsed = new URL("jar:" + (ours ? STAND_IN + file.substring(prefix.length()) : file));
      parsed = context == null ? parsed : new URL(parsed, spec.substring(start));
      String resolved =
          ours ? prefix + parsed.getPath().substring(STAND_IN.length()) : parsed.getPath();
      setURL(url, "jar", "", -1, null, null, resolved, parsed.getQuery(), parsed.getRef());
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    if (url.getProtocol().equals(SCHEME)) {
      throw new IOException(root.name() + " is protected, and is no file in an embedding host.");
    } else if (!url.getFile().startsWith(prefix)) {
      return new URL(url.toString()).openConnection();
    }
    try {
      String name = url.getFile().substring(prefix.length());
      return new RootJarConnection(url, this, RootUrls.decode(name));
    } catch (IllegalArgumentException e) {
      throw new MalformedURLException("bad escape in " + url);
    }
  }

  /** Null for the empty name, which is the root itself. */
  @Nullable RootEntry find(String name) throws FileNotFoundException {
    RootEntry entry = closed ? null : root.find(name);
    if (entry == null && (closed || !name.isEmpty())) {
      throw new FileNotFoundException("JAR entry " + name + " not found in " + root.name());
    }
    return entry;
  }

  synchronized JarFile jarFile() throws IOException {
    if (jarFile == null) {
      jarFile = new RootJarFile(root);
    }
    return jarFile;
  }

  synchronized void close() throws IOException {
    closed = true;
    if (jarFile != null) {
      jarFile.release();
    }
  }
}
