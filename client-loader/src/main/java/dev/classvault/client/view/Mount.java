package dev.classvault.client.view;

import dev.classvault.client.content.Entry;
import dev.classvault.client.content.Release;
import dev.classvault.client.content.RootContent;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * One root under a number that is unique in this JVM. As a zip it is {@code
 * classvault:/z/7/name.jar}, and as a folder {@code classvault:/d/7/name.jar/}.
 */
public final class Mount {
  private static final String WEB_RESOURCES = "META-INF/resources/";

  private final int id;
  private final RootContent root;
  private final Release release;
  private final File home;
  private final Dialects dialects;
  private final String path;
  private @Nullable JarFile jarFile;
  private @Nullable ZipImage zip;

  Mount(int id, RootContent root, Release release, File home, Dialects dialects) {
    this.id = id;
    this.root = root;
    this.release = release;
    this.home = home;
    this.dialects = dialects;
    this.path = id + "/" + root.name();
  }

  int id() {
    return id;
  }

  public RootContent root() {
    return root;
  }

  public URL codeSource() {
    return root.isPublic()
        ? Urls.parse(root.file().toURI().toASCIIString())
        : jarUrl(Urls.SCHEME, "");
  }

  /** The URL of an entry, which echoes the name that it was asked for by. Null to hide it. */
  public @Nullable URL resource(String name, Entry entry) {
    if (!root.isPublic()) {
      return switch (dialects.ofResource(name, entry)) {
        case JAR -> jarUrl(Urls.SCHEME, name);
        case STREAMED_JAR -> jarUrl(Urls.STREAMED, name);
        case FOLDER -> folderUrl(name);
        case NONE -> null;
      };
    }
    String stored = root.index().name(entry.row());
    return Urls.parse(
        "jar:" + codeSource() + "!/" + Urls.encode(stored.startsWith(name) ? name : stored));
  }

  private URL jarUrl(String scheme, String name) {
    return Urls.jar(scheme + ":" + Address.ZIP + path + "!/" + Urls.encode(name));
  }

  URL folderUrl(String name) {
    return Urls.own(Address.FOLDER + path + "/" + Urls.encode(name));
  }

  URL rootUrl() {
    boolean nested = Urls.isInstalled() && root.exact(WEB_RESOURCES) >= 0;
    return jarUrl(nested ? Urls.NESTED : Urls.SCHEME, "");
  }

  boolean hasWebContent() {
    return root.exact(WEB_RESOURCES) >= 0
        || root.namesBelow("META-INF/").stream().anyMatch(name -> name.endsWith(".tld"));
  }

  /** Never zero, which Spring takes for "does not exist". */
  public long lastModified(@Nullable Entry entry) {
    return Math.max(1, entry == null ? home.lastModified() : root.index().time(entry.row()));
  }

  /** Spring Boot takes what precedes "!/" for the application's jar, or for a WAR's web content. */
  String jarName() {
    RootContent web = release.webContent();
    return (web == null ? home : web.file()) + "!/" + root.name();
  }

  synchronized JarFile jarFile() throws IOException {
    if (jarFile == null) {
      jarFile = new RootJarFile(this);
    }
    return jarFile;
  }

  public synchronized ZipImage zip() throws IOException {
    if (zip == null) {
      zip = new ZipImage(root);
    }
    return zip;
  }

  synchronized void close() {
    if (jarFile instanceof RootJarFile view) {
      view.release();
    }
  }
}
