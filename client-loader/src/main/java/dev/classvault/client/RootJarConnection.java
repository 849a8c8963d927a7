package dev.classvault.client;

import dev.classvault.client.release.RootEntry;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The connection of a {@code jar:} URL into a protected root. */
final class RootJarConnection extends JarURLConnection {
  private final RootHandler handler;
  private final String name;

  /** The superclass gets a stand-in, as it would parse the inner URL with the JVM's handlers. */
  RootJarConnection(URL url, RootHandler handler, String name) throws MalformedURLException {
    super(new URL("jar:" + RootHandler.STAND_IN));
    this.url = url;
    this.handler = handler;
    this.name = name;
  }

  @Override
  public void connect() throws IOException {
    handler.find(name);
    connected = true;
  }

  @Override
  public JarFile getJarFile() throws IOException {
    connect();
    return handler.jarFile();
  }

  @Override
  public URL getJarFileURL() {
    return handler.jarUrl();
  }

  @Override
  public @Nullable String getEntryName() {
    return name.isEmpty() ? null : name;
  }

  @Override
  public @Nullable JarEntry getJarEntry() throws IOException {
    return name.isEmpty() ? null : getJarFile().getJarEntry(name);
  }

  private RootEntry entry() throws IOException {
    RootEntry entry = handler.find(name);
    if (entry == null) {
      throw new IOException("no entry name specified");
    }
    return entry;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return entry().open();
  }

  @Override
  public long getContentLengthLong() {
    try {
      return entry().size();
    } catch (IOException e) {
      return -1;
    }
  }

  /** Zero says that there is no such entry. */
  @Override
  public long getLastModified() {
    try {
      RootEntry entry = entry();
      return Math.max(1, entry.root().index().time(entry.row()));
    } catch (IOException e) {
      return 0;
    }
  }

  @Override
  public String getContentType() {
    return name.isEmpty()
        ? "x-java/jar"
        : Objects.requireNonNullElse(guessContentTypeFromName(name), "content/unknown");
  }
}
