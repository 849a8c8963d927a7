package dev.classvault.client;

import dev.classvault.client.release.RootContent;
import dev.classvault.client.release.RootEntry;
import dev.classvault.proto.release.Index;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** A protected root as a {@link JarFile}. All users share it, so closing it does nothing. */
final class RootJarFile extends JarFile {
  private final RootContent root;
  private final int[] order;

  /** The superclass needs a real zip whose manifest changes nothing, and every JDK has this one. */
  RootJarFile(RootContent root) throws IOException {
    super(new File(System.getProperty("java.home"), "lib/jrt-fs.jar"), false);
    this.root = root;
    this.order = root.index().originalOrder();
  }

  @Override
  public String getName() {
    return root.name();
  }

  @Override
  public int size() {
    return order.length;
  }

  @Override
  public Enumeration<JarEntry> entries() {
    return Collections.enumeration(stream().toList());
  }

  @Override
  public Stream<JarEntry> stream() {
    return Arrays.stream(order).mapToObj(row -> new Listed(root.index().name(row), row));
  }

  @Override
  public Stream<JarEntry> versionedStream() {
    return stream()
        .map(entry -> entry.getName().replaceFirst("^META-INF/versions/\\d+/", ""))
        .distinct()
        .map(this::getJarEntry)
        .filter(Objects::nonNull);
  }

  @Override
  public @Nullable ZipEntry getEntry(String name) {
    return getJarEntry(name);
  }

  @Override
  public @Nullable JarEntry getJarEntry(String name) {
    RootEntry entry = root.find(name);
    return entry == null
        ? null
        : new Listed(entry.isFolder() && !name.endsWith("/") ? name + "/" : name, entry.row());
  }

  @Override
  public synchronized @Nullable InputStream getInputStream(ZipEntry wanted) {
    int row = root.exact(wanted instanceof JarEntry entry ? entry.getRealName() : wanted.getName());
    return row < 0 ? null : new RootEntry(root, row).open();
  }

  @Override
  public @Nullable Manifest getManifest() throws IOException {
    RootEntry entry = root.find(MANIFEST_NAME);
    return entry == null ? null : new Manifest(entry.open());
  }

  @Override
  public void close() {}

  /** Closes the superclass's file, when the loader is closed. */
  void release() throws IOException {
    super.close();
  }

  private final class Listed extends JarEntry {
    private final String realName;

    Listed(String name, int row) {
      super(name);
      realName = root.index().name(row);
      Index index = root.index();
      setMethod(STORED);
      setTime(index.time(row));
      setSize(index.size(row));
      setCompressedSize(index.size(row));
      setCrc(index.crc(row));
    }

    @Override
    public String getRealName() {
      return realName;
    }

    @Override
    public @Nullable Attributes getAttributes() throws IOException {
      Manifest manifest = getManifest();
      return manifest == null ? null : manifest.getAttributes(getName());
    }
  }
}
