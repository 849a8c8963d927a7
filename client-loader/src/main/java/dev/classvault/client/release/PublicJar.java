package dev.classvault.client.release;

import dev.classvault.client.cache.AppCache;
import dev.classvault.client.cache.CacheSweeper;
import dev.classvault.client.jvm.LauncherScope;
import dev.classvault.common.failure.Failure;
import dev.classvault.proto.crypto.Hash;
import dev.classvault.proto.crypto.Kind;
import dev.classvault.proto.crypto.Ref;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The real file of a public root: made from its blocks, and checked once in each process. */
final class PublicJar {
  private final Release release;
  private final RootContent root;
  private final Hash hash;
  private final AppCache cache;
  private volatile @Nullable File file;
  private @Nullable ZipFile zip;

  PublicJar(Release release, RootContent root, Hash hash, AppCache cache) {
    this.release = release;
    this.root = root;
    this.hash = hash;
    this.cache = cache;
  }

  /** In a cache that cannot be written and lacks the jar, only making it can tell. */
  File expectedFile() {
    File cached = cached();
    return file == null && (cached.exists() || cache.isWritable()) ? cached : file();
  }

  private File cached() {
    return cache.file(CacheSweeper.JARS + "/" + hash + "/" + root.name());
  }

  synchronized File file() {
    if (file == null) {
      try (LauncherScope unused = LauncherScope.enter()) {
        file = isIntact(cached()) ? cached() : make(cached());
      } catch (Failure e) {
        throw release.unavailable(e);
      }
    }
    return file;
  }

  private boolean isIntact(File candidate) {
    try (InputStream in = new FileInputStream(candidate)) {
      return candidate.length() == root.index().contentLength() && Hash.of(in).equals(hash);
    } catch (IOException e) {
      return false;
    }
  }

  private File make(File cached) {
    release.source().fetchAll(Kind.BLOCK, root.index().blocks());
    if (cache.write(cached, this::copy)) {
      return cached;
    }
    try {
      File folder = Files.createTempDirectory("classvault").toFile();
      File temporary = new File(folder, root.name());
      folder.deleteOnExit();
      temporary.deleteOnExit();
      try (OutputStream out = new FileOutputStream(temporary)) {
        copy(out);
      }
      return temporary;
    } catch (IOException e) {
      throw Failure.setUp(
          "cannot write %s to the cache or the temporary folder: %s."
              .formatted(root.name(), e.getMessage()),
          "Free some disk space, or set CLASSVAULT_CACHE to a writable folder.");
    }
  }

  private void copy(OutputStream out) throws IOException {
    for (Ref block : root.index().blocks()) {
      out.write(release.source().open(Kind.BLOCK, block, null));
    }
  }

  boolean has(String name) throws IOException {
    return zip().getEntry(name) != null;
  }

  InputStream open(String name) throws IOException {
    ZipFile open = zip();
    ZipEntry entry = open.getEntry(name);
    if (entry == null) {
      throw new FileNotFoundException(name);
    }
    return open.getInputStream(entry);
  }

  private synchronized ZipFile zip() throws IOException {
    if (zip == null) {
      try (LauncherScope unused = LauncherScope.enter()) {
        zip = new ZipFile(file());
      }
    }
    return zip;
  }

  synchronized void close() {
    try {
      if (zip != null) {
        zip.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
