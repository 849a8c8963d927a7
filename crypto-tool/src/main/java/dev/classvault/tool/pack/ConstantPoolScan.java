package dev.classvault.tool.pack;

import dev.classvault.tool.input.ArchiveEntry;
import dev.classvault.tool.input.ClassFiles;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.objectweb.asm.ClassReader;

/**
 * Scans the classes of one root for security providers and for calls of {@code Font.createFont}. It
 * reads only constant pools, and allocates few strings. Thread-safe.
 */
final class ConstantPoolScan {
  private static final int UTF8_TAG = 1;

  private final List<String> ownPrefixes;
  private final SortedSet<String> fontReaders = new ConcurrentSkipListSet<>();
  private final Map<String, String> providerParents = new ConcurrentHashMap<>();

  /**
   * Only the publisher's own classes are searched for fonts.
   *
   * @param ownPrefixes their name prefixes, from {@link OwnClasses}
   */
  ConstantPoolScan(List<String> ownPrefixes) {
    this.ownPrefixes = ownPrefixes;
  }

  /** Scans the classes among these entries, whose content is concatenated in {@code plain}. */
  void read(List<ArchiveEntry> entries, byte[] plain) {
    int offset = 0;
    for (ArchiveEntry entry : entries) {
      ClassReader reader =
          entry.isClass() ? ClassFiles.reader(plain, offset, (int) entry.size()) : null;
      if (reader != null) {
        try {
          read(entry, reader);
        } catch (IndexOutOfBoundsException e) {
          // A malformed class is packed unchanged, and fails on loading as it would from the jar.
        }
      }
      offset += (int) entry.size();
    }
  }

  private void read(ArchiveEntry entry, ClassReader reader) {
    String parent = reader.getSuperName();
    if (parent != null && parent.endsWith("Provider")) {
      providerParents.put(entry.className().replace('.', '/'), parent);
    }
    if (isOwn(entry.name())
        && holds(reader, "createFont")
        && holds(reader, "(ILjava/io/InputStream;)Ljava/awt/Font;")) {
      fontReaders.add(entry.className());
    }
  }

  private boolean isOwn(String name) {
    for (String prefix : ownPrefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holds(ClassReader reader, String ascii) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      if (item > 0
          && reader.readByte(item - 1) == UTF8_TAG
          && reader.readUnsignedShort(item) == ascii.length()) {
        int same = 0;
        while (same < ascii.length() && reader.readByte(item + 2 + same) == ascii.charAt(same)) {
          same++;
        }
        if (same == ascii.length()) {
          return true;
        }
      }
    }
    return false;
  }

  /** The publisher's classes that read a font from a stream. */
  SortedSet<String> fontReaders() {
    return fontReaders;
  }

  /** The superclass of each class whose superclass's name ends with {@code Provider}. */
  Map<String, String> providerParents() {
    return providerParents;
  }
}
