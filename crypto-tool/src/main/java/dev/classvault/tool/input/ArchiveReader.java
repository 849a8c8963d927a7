package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Opens jars and folders, and keeps the jars open until it is closed. It uses the zip readers that
 * would run them, the JDK's or Spring Boot's, so unusual jars are interpreted as at run time.
 */
final class ArchiveReader implements Closeable {
  private interface Opener {
    ZipFile open() throws IOException;
  }

  private final InputLimits limits = new InputLimits();
  private final List<ZipFile> opened = new ArrayList<>();
  private final Set<ArchiveEntry> toUnpack = new HashSet<>();
  private final Map<Path, List<Object>> stamps = new HashMap<>();
  private final List<Path> reached = new ArrayList<>();
  private boolean nested;

  /** Opens a jar or a folder. */
  InputArchive open(Path path) throws IOException {
    String owner = path.toString();
    String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
    limits.addArchive(owner);
    if (Files.isDirectory(path)) {
      List<ArchiveEntry> entries = FolderScanner.list(path, limits, reached);
      return InputArchive.of(name, entries.stream(), InputArchive.manifest(owner, entries));
    }
    stamps.put(path, stamp(path));
    return read(
        owner,
        name,
        Files.size(path),
        out -> Files.copy(path, out),
        () -> new ZipFile(path.toFile()));
  }

  /** Opens a jar that is an entry of the jar or folder at {@code outer}, in place. */
  InputArchive openNested(Path outer, ArchiveEntry entry) throws IOException {
    if (Files.isDirectory(outer)) {
      return open(outer.resolve(entry.name()));
    }
    String owner = outer + "!/" + entry.name();
    limits.addArchive(owner);
    nested = true;
    return read(
        owner,
        entry.name().substring(entry.name().lastIndexOf('/') + 1),
        entry.size(),
        entry::writeTo,
        () -> NestedJars.open(outer, entry.name()));
  }

  /**
   * Fails if a jar has changed since it was opened. Some reads reopen it by path, so the release
   * could otherwise mix two versions.
   */
  void refuseIfChanged() throws IOException {
    for (Map.Entry<Path, List<Object>> jar : stamps.entrySet()) {
      if (!stamp(jar.getKey()).equals(jar.getValue())) {
        throw InputApplication.changed(jar.getKey().toString());
      }
    }
  }

  /** Fails if an input folder, or a symbolic link in one, includes this folder or a file in it. */
  void refuseIfIncluded(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return;
    }
    Path real = folder.toRealPath();
    for (Path path : reached) {
      Path target = path.toRealPath();
      if (real.startsWith(target)
          || (Files.isRegularFile(target) && real.equals(target.getParent()))) {
        throw Failure.usage(
            path
                + " brings files of "
                + folder
                + " into the input, and they must never reach a customer.",
            "Pack a folder that holds the application alone.");
      }
    }
  }

  private static List<Object> stamp(Path jar) throws IOException {
    return List.of(Files.size(jar), Files.getLastModifiedTime(jar));
  }

  /** Whether Spring Boot would copy this nested jar to a file before using it. */
  boolean requiresUnpack(ArchiveEntry entry) {
    return toUnpack.contains(entry);
  }

  private InputArchive read(String owner, String name, long size, ByteSource jar, Opener opener)
      throws IOException {
    Map<String, ArchiveEntry> entries = new LinkedHashMap<>();
    try {
      ZipFile zip = opener.open();
      opened.add(zip);
      long compressed = 0;
      for (ZipEntry listed : Collections.list(zip.entries())) {
        // For duplicate names, use the entry that getEntry finds, as a class loader does.
        ZipEntry used =
            entries.containsKey(listed.getName()) ? zip.getEntry(listed.getName()) : listed;
        ArchiveEntry entry = entry(owner, zip, used);
        limits.add(owner, entry);
        entries.put(entry.name(), entry);
        compressed += listed.getCompressedSize();
        if (compressed > size) {
          throw new ZipException("its entries overlap, or are larger than the file");
        }
      }
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | UncheckedIOException e) {
      throw new NotAJarException(owner, e);
    }
    return new InputArchive(
        name, entries, InputArchive.manifest(owner, entries.values()), size, jar);
  }

  private ArchiveEntry entry(String owner, ZipFile zip, ZipEntry zipped) {
    if (zipped.isDirectory()) {
      return ArchiveEntry.folder(zipped.getName(), zipped.getTime());
    }
    ArchiveEntry entry =
        new ArchiveEntry(
            owner,
            zipped.getName(),
            zipped.getSize(),
            zipped.getCrc(),
            zipped.getTime(),
            () -> zip.getInputStream(zipped));
    if (zipped.getComment() != null && zipped.getComment().startsWith("UNPACK")) {
      toUnpack.add(entry);
    }
    return entry;
  }

  @Override
  public void close() throws IOException {
    for (ZipFile zip : opened) {
      zip.close();
    }
    if (nested) {
      NestedJars.forgetDirectories();
    }
  }
}
