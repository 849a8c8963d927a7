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
 * What the classes of one root refer to, as far as it decides a warning or a flag. It looks only at
 * constant pools, and makes few strings. Safe for many threads.
 */
final class ConstantPoolScan {
  private static final int UTF8_TAG = 1;

  private final List<String> ownPrefixes;
  private final SortedSet<String> fontMakers = new ConcurrentSkipListSet<>();
  private final Map<String, String> providerParents = new ConcurrentHashMap<>();

  /**
   * @param ownPrefixes from {@link OwnClasses}; other classes are searched for providers alone
   */
  ConstantPoolScan(List<String> ownPrefixes) {
    this.ownPrefixes = ownPrefixes;
  }

  /** Looks at the classes among entries whose bytes are joined in {@code plain}. */
  void read(List<ArchiveEntry> entries, byte[] plain) {
    int offset = 0;
    for (ArchiveEntry entry : entries) {
      ClassReader reader =
          entry.isClass() ? ClassFiles.reader(plain, offset, (int) entry.size()) : null;
      if (reader != null) {
        try {
          read(entry, reader);
        } catch (IndexOutOfBoundsException e) {
          // A malformed class is packed as it is, and fails if it is loaded, as from the jar.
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
      fontMakers.add(entry.className());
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
  SortedSet<String> fontMakers() {
    return fontMakers;
  }

  /** The superclass of each class that extends one named {@code ...Provider}. */
  Map<String, String> providerParents() {
    return providerParents;
  }
}
