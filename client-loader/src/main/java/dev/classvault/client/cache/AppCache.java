package dev.classvault.client.cache;

import dev.classvault.common.failure.Failure;
import dev.classvault.common.files.CacheLocation;
import dev.classvault.proto.license.LauncherPin;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One app's folder in the cache, open to its owner only. It uses {@code java.io}, whose reads and
 * writes an interrupt cannot break.
 */
public final class AppCache {
  /** Tells this JVM's files from those of others, even where containers share process ids. */
  static final String PROCESS =
      Long.toHexString(System.currentTimeMillis()) + Long.toHexString(System.nanoTime());

  /** The prefix of temporary files, which the sweeper deletes after an hour. */
  public static final String TEMPORARY = ".tmp-";

  private static final AtomicLong SERIAL = new AtomicLong();

  private final File folder;

  /** Produces a file's content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Works, without keeping anything, where the folder cannot be made. */
  public AppCache(Path root, LauncherPin pin) {
    Path path = root.resolve(pin.cacheFolder());
    folder = path.toFile();
    try {
      if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
        Files.createDirectories(path);
      } else if (!folder.isDirectory()) {
        Files.createDirectories(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      CacheLocation.secure(path);
    } catch (IOException e) {
      // Every read and write then fails, which all callers allow for.
    }
  }

  public File file(String name) {
    return new File(folder, name);
  }

  /** What the cache remembers of a license: from its servers, or from its bundles. */
  public File stateFile(String licenseId, boolean bundled) {
    return file(licenseId + (bundled ? ".bundle-state" : ".state"));
  }

  public boolean isWritable() {
    return folder.canWrite();
  }

  /** For work whose only purpose is to fill the cache. */
  public Failure unwritable() {
    return Failure.setUp(
        "cannot write to the cache folder " + folder + ".",
        "Free some disk space, or set CLASSVAULT_CACHE to a writable folder.");
  }

  /** Null if the file is missing, unreadable or longer than the limit. */
  public static byte @Nullable [] read(File file, int limit) {
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      long length = in.length();
      if (length > limit) {
        return null;
      }
      byte[] bytes = new byte[(int) length];
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      return null;
    }
  }

  /**
   * Replaces a file in one step, with no sync, since every reader checks what it reads. Returns
   * false if it could not.
   */
  public boolean write(File file, byte[] bytes) {
    return write(file, out -> out.write(bytes));
  }

  public boolean write(File file, Content content) {
    File temporary = temporaryBeside(file);
    try {
      try (OutputStream out = new FileOutputStream(temporary)) {
        content.writeTo(out);
      }
      Files.move(temporary.toPath(), file.toPath(), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      return false;
    } finally {
      temporary.delete();
    }
  }

  /** An unused name in the file's folder. */
  public File temporaryBeside(File file) {
    return withParent(
        new File(file.getParentFile(), TEMPORARY + PROCESS + "-" + SERIAL.incrementAndGet()));
  }

  /** Makes the file's folder, unless the whole cache has been deleted, and returns the file. */
  public File withParent(File file) {
    if (!file.getParentFile().isDirectory() && folder.isDirectory()) {
      file.getParentFile().mkdirs();
    }
    return file;
  }

  /** What a folder holds, or nothing if it cannot be read. */
  public static List<File> list(File folder) {
    File[] files = folder.listFiles();
    return files == null ? List.of() : Arrays.asList(files);
  }
}
