package dev.classvault.client.view;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.RootContent;
import java.io.FileNotFoundException;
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
public final class RootJarConnection extends JarURLConnection {
  private final String inner;
  private final String name;

  /** The superclass gets a stand-in, as it would parse the inner URL with the JVM's handlers. */
  public RootJarConnection(URL url) throws MalformedURLException {
    super(Urls.plainJar("jar:file:/x!/"));
    this.url = url;
    String file = canonical(url.getFile());
    int separator = file.indexOf("!/");
    if (separator < 0) {
      throw new MalformedURLException("no !/ in " + url);
    }
    inner = file.substring(0, separator);
    name = Urls.decode(file.substring(separator + 2));
  }

  /** Whether this part of a URL, after {@code jar:}, points into a protected root. */
  public static boolean isOurs(String file) {
    return isCanonical(canonical(file));
  }

  private static boolean isCanonical(String file) {
    String scheme = file.substring(0, Math.max(0, file.indexOf(':')));
    return scheme.equals(Urls.SCHEME)
        || (Urls.isBorrowed(scheme) && file.startsWith(Address.ZIP, scheme.length() + 1));
  }

  /**
   * Undoes what servers do to our URLs: Tomcat wraps one that it takes for a jar in a WAR, and
   * Jetty adds an empty authority.
   */
  public static String canonical(String file) {
    if ((file.startsWith("war:") || file.startsWith("jar:")) && isOurs(file.substring(4))) {
      return file.substring(4).replace("*/!/", "!/").replace("!/!/", "!/");
    }
    int path = file.indexOf(':') + 1;
    String plain =
        file.startsWith("///", path) ? file.substring(0, path) + file.substring(path + 2) : file;
    return isCanonical(plain) ? plain : file;
  }

  private Mount mount() throws IOException {
    Address address = Address.of(inner.substring(inner.indexOf(':') + 1));
    // A folder's URL wrapped as a jar must not exist, or Spring finds each resource twice.
    if (address == null || !address.rest().isEmpty()) {
      throw new FileNotFoundException(inner);
    }
    return address.mount();
  }

  /** Null for the root itself. */
  private @Nullable Entry entry() throws IOException {
    RootContent root = mount().root();
    Entry entry = name.isEmpty() ? null : root.find(name);
    if (entry == null && !name.isEmpty()) {
      throw new FileNotFoundException("JAR entry " + name + " not found in " + root.name());
    }
    return entry;
  }

  @Override
  public void connect() throws IOException {
    entry();
    connected = true;
  }

  @Override
  public JarFile getJarFile() throws IOException {
    connect();
    return mount().jarFile();
  }

  @Override
  public URL getJarFileURL() {
    int colon = inner.indexOf(':');
    return Urls.make(inner.substring(0, colon), inner.substring(colon + 1), RootHandler.INSTANCE);
  }

  @Override
  public @Nullable String getEntryName() {
    return name.isEmpty() ? null : name;
  }

  @Override
  public @Nullable JarEntry getJarEntry() throws IOException {
    return name.isEmpty() ? null : getJarFile().getJarEntry(name);
  }

  @Override
  public InputStream getInputStream() throws IOException {
    Entry entry = entry();
    return entry == null ? mount().zip().open() : entry.open();
  }

  @Override
  public long getContentLengthLong() {
    try {
      Entry entry = entry();
      return entry == null ? Math.max(1, mount().root().index().contentLength()) : entry.size();
    } catch (IOException e) {
      return -1;
    }
  }

  @Override
  public long getLastModified() {
    try {
      return mount().lastModified(entry());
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

  @Override
  public Object getContent() throws IOException {
    return name.isEmpty() ? getJarFile() : super.getContent();
  }
}
