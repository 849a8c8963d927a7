package dev.classvault.tool.input;

import dev.classvault.common.failure.Failure;
import dev.classvault.proto.wire.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One element of the class path: a jar, a folder, or a part of a Spring Boot archive.
 *
 * @param name a file name
 * @param entries by name, in their original order
 * @param size the jar's size in bytes, or else the sum of the entries' sizes
 * @param jar the bytes of the jar file; null unless this is a complete jar
 */
public record InputArchive(
    String name,
    Map<String, ArchiveEntry> entries,
    Manifest manifest,
    long size,
    @Nullable ByteSource jar) {

  /** Creates an archive that has no jar file of its own. */
  static InputArchive of(String name, Stream<ArchiveEntry> entries, Manifest manifest) {
    Map<String, ArchiveEntry> byName = new LinkedHashMap<>();
    entries.forEachOrdered(entry -> byName.put(entry.name(), entry));
    long size = byName.values().stream().mapToLong(ArchiveEntry::size).sum();
    return new InputArchive(name, byName, manifest, size, null);
  }

  /** Java reads no manifest from a folder on the class path or the module path. */
  InputArchive withoutManifest() {
    return new InputArchive(name, entries, new Manifest(), size, jar);
  }

  public Stream<ArchiveEntry> stream() {
    return entries.values().stream();
  }

  public boolean isMultiRelease() {
    return Boolean.parseBoolean(attribute("Multi-Release"));
  }

  /** A main attribute of the manifest, or the empty string. */
  String attribute(String attribute) {
    return Objects.requireNonNullElse(manifest.getMainAttributes().getValue(attribute), "").strip();
  }

  /** The space-separated values of a main attribute. */
  List<String> attributeList(String attribute) {
    return Pattern.compile("\\s+")
        .splitAsStream(attribute(attribute))
        .filter(s -> !s.isEmpty())
        .toList();
  }

  /** Reads the manifest among these entries, whose name may be in any case; empty without one. */
  static Manifest manifest(String owner, Collection<ArchiveEntry> entries) throws IOException {
    ArchiveEntry found = null;
    for (ArchiveEntry entry : entries) {
      found = entry.name().equalsIgnoreCase(JarFile.MANIFEST_NAME) ? entry : found;
    }
    if (found == null) {
      return new Manifest();
    }
    try {
      if (found.size() > Limits.BLOCK_BYTES) {
        throw new IOException("larger than " + (Limits.BLOCK_BYTES >> 20) + " MiB");
      }
      return new Manifest(new ByteArrayInputStream(found.bytes()));
    } catch (IOException e) {
      throw Failure.badData(
          "the manifest of " + owner + " is not valid (" + e.getMessage() + ").",
          "Correct its " + JarFile.MANIFEST_NAME + "; Java refuses it too.");
    }
  }
}
